<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="main">
    <peppher:sourceFiles>
      <peppher:sourceFile>
        <peppher:compilation><peppher:compiler type="link">
          <peppher:output>first</peppher:output>
        </peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="main.cpp"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="main"/></peppher:providedInterfaces>
    <peppher:requiredInterfaces>
      <peppher:requiredInterface name="scale" xmlFile="scale.xml"/>
    </peppher:requiredInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
