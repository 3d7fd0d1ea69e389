<component>
  <implementation name="ode_scale_openmp">
    <sourceFiles><sourceFile name="../../kernels/host.cpp"/></sourceFiles>
    <targetPlatform name="OpenMP"/>
  </implementation>
</component>
