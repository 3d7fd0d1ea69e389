<component>
  <implementation name="count_cpu">
    <sourceFiles>
      <sourceFile name="../main.c"/>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
