<component>
  <implementation name="ode_copy_cpu">
    <sourceFiles>
      <sourceFile name="../../kernels/host.cpp"><compilation><compiler flags="-std=c++17 -O3"/></compilation></sourceFile>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
