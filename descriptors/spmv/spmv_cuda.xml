<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="spmv_cuda" async="true">
    <peppher:sourceFiles>
      <peppher:sourceFile name="spmv_cuda.cu"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="spmv"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CUDA"/>
  </peppher:implementation>
</peppher:component>
