<component>
  <implementation name="ramp_cpu">
    <sourceFiles>
      <sourceFile name="ramp.cpp"><compilation><compiler name="g++" flags="-Iinclude"/></compilation></sourceFile>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
