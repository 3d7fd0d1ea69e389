<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1"
                   xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                   xsi:schemaLocation="http://www.peppher.eu/ComponentMetaData0.1 ComponentMetaData.xsd">
  <peppher:implementation name="main">
    <peppher:sourceFiles>
      <peppher:sourceFile>
        <peppher:compilation>
          <peppher:compiler type="link">
            <peppher:name>g++</peppher:name>
            <peppher:flags>$(LDFLAGS)</peppher:flags>
            <peppher:output>vector_scal</peppher:output>
          </peppher:compiler>
        </peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="main.c" version="1.0" language="C">
        <peppher:compilation>
          <peppher:compiler>
            <peppher:name>g++</peppher:name>
            <peppher:flags>$(CFLAGS)</peppher:flags>
          </peppher:compiler>
        </peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="report.c">
        <peppher:compilation>
          <peppher:compiler>
            <peppher:name>g++</peppher:name>
            <peppher:flags>-std=c++11</peppher:flags>
          </peppher:compiler>
        </peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="main"/></peppher:providedInterfaces>
    <peppher:requiredInterfaces>
      <peppher:requiredInterface name="scale" xmlFile="scale.xml"/>
      <peppher:requiredInterface name="squared_norm" xmlFile="norm.xml"/>
    </peppher:requiredInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
