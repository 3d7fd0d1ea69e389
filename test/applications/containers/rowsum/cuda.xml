<component>
  <implementation name="rowsum_cuda" async="true">
    <sourceFiles>
      <sourceFile name="rowsum.cu"/>
    </sourceFiles>
    <targetPlatform name="CUDA"/>
  </implementation>
</component>
