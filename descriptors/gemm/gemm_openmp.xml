<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="gemm_openmp">
    <peppher:sourceFiles>
      <peppher:sourceFile name="gemm_openblas.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-fopenmp</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile>
        <peppher:compilation><peppher:compiler type="link">
          <peppher:flags>-lopenblas -fopenmp</peppher:flags>
        </peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="gemm"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="OpenMP"/>
  </peppher:implementation>
</peppher:component>
