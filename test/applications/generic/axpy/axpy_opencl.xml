<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="axpy_opencl">
    <peppher:sourceFiles>
      <peppher:sourceFile name="axpy_opencl.cpp" type="template"/>
      <peppher:sourceFile name="axpy.cl"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="axpy"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="OpenCL"/>
  </peppher:implementation>
</peppher:component>
