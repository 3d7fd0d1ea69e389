<component>
  <implementation name="ode_stage_cuda" async="true">
    <sourceFiles><sourceFile name="../../kernels/cuda.cu"/></sourceFiles>
    <targetPlatform name="CUDA"/>
  </implementation>
</component>
