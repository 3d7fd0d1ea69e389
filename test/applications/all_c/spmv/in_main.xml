<component>
  <implementation name="spmv_in_main">
    <sourceFiles>
      <sourceFile name="../main.c" type="include"/>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
