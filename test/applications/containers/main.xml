<component>
  <implementation name="main">
    <sourceFiles>
      <sourceFile name="main.cpp"><compilation><compiler name="g++" flags="-std=c++20"/></compilation></sourceFile>
    </sourceFiles>
    <requiredInterfaces>
      <requiredInterface name="ramp" xmlFile="ramp.xml"/>
      <requiredInterface name="rowsum" xmlFile="rowsum.xml"/>
    </requiredInterfaces>
  </implementation>
</component>
