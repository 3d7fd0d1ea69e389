<component>
  <implementation name="gather_cpu">
    <sourceFiles>
      <sourceFile name="gather.c"/>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
