<component>
  <implementation name="transpose_by_rows">
    <sourceFiles>
      <sourceFile name="transpose.c"><compilation><compiler name="gcc" flags="-std=c99 -pedantic"/></compilation></sourceFile>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
