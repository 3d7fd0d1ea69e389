<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="axpy_cpu">
    <peppher:sourceFiles>
      <peppher:sourceFile name="axpy_cpu.cpp" type="template"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="axpy"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
