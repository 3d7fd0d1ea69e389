<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="main">
    <peppher:sourceFiles>
      <peppher:sourceFile>
        <peppher:compilation><peppher:compiler type="link">
          <peppher:output>spmv</peppher:output>
        </peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="main.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="matrix_market.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="sparse_matrix.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="main"/></peppher:providedInterfaces>
    <peppher:requiredInterfaces>
      <peppher:requiredInterface name="spmv" xmlFile="../../descriptors/spmv.xml"/>
    </peppher:requiredInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
