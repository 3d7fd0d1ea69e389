<component>
  <implementation name="ode_advect_openmp">
    <sourceFiles><sourceFile name="../../kernels/host.cpp"/></sourceFiles>
    <targetPlatform name="OpenMP"/>
  </implementation>
</component>
