<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="spmv_opencl">
    <peppher:sourceFiles>
      <peppher:sourceFile name="spmv_opencl.cpp"/>
      <peppher:sourceFile name="spmv_rows.cl"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="spmv"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="OpenCL"/>
  </peppher:implementation>
</peppher:component>
