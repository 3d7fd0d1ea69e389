<component>
  <implementation name="saxpy_cpu">
    <sourceFiles>
      <sourceFile name="saxpy_cpu.cpp"><compilation><compiler name="g++" flags="-Iinclude"/></compilation></sourceFile>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
