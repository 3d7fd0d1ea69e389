<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="gemm_opencl">
    <peppher:sourceFiles>
      <peppher:sourceFile name="gemm_opencl.cpp"/>
      <peppher:sourceFile name="gemm_tiles.cl"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="gemm"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="OpenCL"/>
  </peppher:implementation>
</peppher:component>
