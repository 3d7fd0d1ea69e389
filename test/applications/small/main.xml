<component>
  <implementation name="main">
    <sourceFiles>
      <sourceFile name="main.cpp"/>
    </sourceFiles>
    <requiredInterfaces>
      <requiredInterface name="saxpy" xmlFile="saxpy.xml"/>
    </requiredInterfaces>
  </implementation>
</component>
