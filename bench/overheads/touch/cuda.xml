<component>
  <implementation name="touch_cuda" async="true">
    <sourceFiles><sourceFile name="touch.cu"/></sourceFiles>
    <targetPlatform name="CUDA"/>
  </implementation>
</component>
