<component>
  <implementation name="smooth_fast">
    <sourceFiles>
      <sourceFile name="smooth.c"/>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
