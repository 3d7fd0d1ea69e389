<component>
  <implementation name="ode_norm_openmp">
    <sourceFiles><sourceFile name="../../kernels/host.cpp"/></sourceFiles>
    <targetPlatform name="OpenMP"/>
  </implementation>
</component>
