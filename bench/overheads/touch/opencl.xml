<component>
  <implementation name="touch_opencl">
    <sourceFiles><sourceFile name="touch.cpp"/></sourceFiles>
    <targetPlatform name="OpenCL"/>
  </implementation>
</component>
