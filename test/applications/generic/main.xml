<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="main">
    <peppher:sourceFiles>
      <peppher:sourceFile name="main.cpp">
        <peppher:compilation><peppher:compiler><peppher:name>g++</peppher:name></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="main"/></peppher:providedInterfaces>
    <peppher:requiredInterfaces>
      <peppher:requiredInterface name="axpy" xmlFile="axpy.xml"/>
      <peppher:requiredInterface name="weigh" xmlFile="weigh.xml"/>
      <peppher:requiredInterface name="label" xmlFile="label.xml"/>
    </peppher:requiredInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
