<component>
  <implementation name="ode_norm_cuda" async="true">
    <sourceFiles><sourceFile name="../../kernels/cuda.cu"/></sourceFiles>
    <targetPlatform name="CUDA"/>
  </implementation>
</component>
