<component>
  <implementation name="work_cpu">
    <sourceFiles><sourceFile name="work.cpp"/></sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
