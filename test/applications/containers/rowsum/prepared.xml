<component>
  <implementation name="rowsum_prepared" prepare="measure_rows: rows, offsets">
    <sourceFiles>
      <sourceFile name="rowsum.cpp"/>
      <sourceFile name="lengths.cpp"/>
    </sourceFiles>
    <targetPlatform name="CPU"/>
  </implementation>
</component>
