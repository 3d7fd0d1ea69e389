<component>
  <implementation name="main">
    <sourceFiles>
      <sourceFile name="main.c"/>
    </sourceFiles>
    <requiredInterfaces>
      <requiredInterface name="smooth" xmlFile="smooth.xml"/>
      <requiredInterface name="gather" xmlFile="gather.xml"/>
      <requiredInterface name="count" xmlFile="count.xml"/>
    </requiredInterfaces>
  </implementation>
</component>
