<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="spmv_cpu">
    <peppher:sourceFiles>
      <peppher:sourceFile name="spmv_cpu.cpp"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="spmv"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
