<component>
  <implementation name="ode_advance_openmp">
    <sourceFiles><sourceFile name="../../kernels/host.cpp"/></sourceFiles>
    <targetPlatform name="OpenMP"/>
  </implementation>
</component>
