<component>
  <implementation name="ode_error_opencl">
    <sourceFiles>
      <sourceFile name="../../kernels/opencl.cpp"/>
      <sourceFile name="../../kernels/opencl.cl"/>
    </sourceFiles>
    <targetPlatform name="OpenCL"/>
  </implementation>
</component>
