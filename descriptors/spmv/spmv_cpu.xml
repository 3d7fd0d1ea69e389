<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="spmv_cpu">
    <peppher:sourceFiles>
      <peppher:sourceFile name="spmv_cpu.cpp">
        <peppher:compilation><peppher:compiler>
          <peppher:name>g++</peppher:name><peppher:flags>-std=c++17 -O2</peppher:flags>
        </peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="spmv"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
