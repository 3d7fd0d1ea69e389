<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="scale_openmp">
    <peppher:sourceFiles>
      <peppher:sourceFile name="scale.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-O3 -fopenmp</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="scale"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="OpenMP"/>
  </peppher:implementation>
</peppher:component>
