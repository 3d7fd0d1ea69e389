<component>
  <implementation name="transpose_threaded">
    <sourceFiles>
      <sourceFile name="transpose.c"><compilation><compiler name="gcc" flags="-std=c99 -pedantic"/></compilation></sourceFile>
    </sourceFiles>
    <targetPlatform name="OpenMP"/>
  </implementation>
</component>
