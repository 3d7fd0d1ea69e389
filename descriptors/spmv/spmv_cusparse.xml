<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="spmv_cusparse" async="true"
                          prepare="plan_cusparse: cols, values, row_offsets, col_indices">
    <peppher:sourceFiles>
      <peppher:sourceFile name="spmv_cusparse.cu"/>
      <peppher:sourceFile>
        <peppher:compilation><peppher:compiler type="link">
          <peppher:flags>-lcusparse</peppher:flags>
        </peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="spmv"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CUDA"/>
  </peppher:implementation>
</peppher:component>
