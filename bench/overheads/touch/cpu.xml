<component>
  <implementation name="touch_cpu">
    <sourceFiles><sourceFile name="touch.cpp"/></sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
