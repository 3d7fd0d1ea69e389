<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="weigh_cpu">
    <peppher:sourceFiles>
      <peppher:sourceFile name="weigh_cpu.hpp" type="include"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="weigh"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
