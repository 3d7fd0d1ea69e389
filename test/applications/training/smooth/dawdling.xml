<component>
  <implementation name="smooth_dawdling">
    <sourceFiles>
      <sourceFile name="smooth.c"/>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
