<component>
  <implementation name="transpose_opencl">
    <sourceFiles>
      <sourceFile name="opencl.c"><compilation><compiler name="gcc" flags="-std=c99 -pedantic"/></compilation></sourceFile>
      <sourceFile name="transpose.cl"/>
    </sourceFiles>
    <targetPlatform name="OpenCL"/>
  </implementation>
</component>
