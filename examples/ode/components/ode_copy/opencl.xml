<component>
  <implementation name="ode_copy_opencl">
    <sourceFiles>
      <sourceFile name="../../kernels/opencl.cpp"/>
      <sourceFile name="../../kernels/opencl.cl"/>
    </sourceFiles>
    <targetPlatform name="OpenCL"/>
  </implementation>
</component>
