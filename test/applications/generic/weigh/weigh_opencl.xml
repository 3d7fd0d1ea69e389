<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="weigh_opencl">
    <peppher:sourceFiles>
      <peppher:sourceFile name="weigh_opencl.cpp"/>
      <peppher:sourceFile name="weigh.cl"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="weigh"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="OpenCL"/>
  </peppher:implementation>
</peppher:component>
