<component>
  <implementation name="main">
    <sourceFiles>
      <sourceFile name="main.c"><compilation><compiler name="gcc" flags="-std=c99 -pedantic"/></compilation></sourceFile>
    </sourceFiles>
    <requiredInterfaces>
      <requiredInterface name="transpose" xmlFile="transpose.xml"/>
      <requiredInterface name="spmv" xmlFile="spmv.xml"/>
    </requiredInterfaces>
  </implementation>
</component>
