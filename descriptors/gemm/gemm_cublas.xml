<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="gemm_cublas" async="true" prepare="open_cublas">
    <peppher:sourceFiles>
      <peppher:sourceFile name="gemm_cublas.cu"/>
      <peppher:sourceFile>
        <peppher:compilation><peppher:compiler type="link">
          <peppher:flags>-lcublas</peppher:flags>
        </peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="gemm"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CUDA"/>
  </peppher:implementation>
</peppher:component>
