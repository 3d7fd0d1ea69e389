<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- C = A B, and each element of `shapes` becomes the digits m, n and k of its task. -->
  <peppher:interface name="gemm">
    <peppher:parameters>
      <peppher:parameter name="A" type="int *" accessMode="read" numElements="m,k" partition="m/2,*"
                         descRowWidth="lda"/>
      <peppher:parameter name="B" type="int *" accessMode="read" numElements="k,n" partition="*,n/3"
                         descRowWidth="ldb"/>
      <peppher:parameter name="C" type="int *" accessMode="write" numElements="m,n" partition="m/2,n/3"
                         descRowWidth="ldc"/>
      <peppher:parameter name="shapes" type="int *" accessMode="write" numElements="m,n" partition="m/2,n/3"/>
      <peppher:parameter name="m" type="int" accessMode="read"/>
      <peppher:parameter name="n" type="int" accessMode="read"/>
      <peppher:parameter name="k" type="int" accessMode="read"/>
      <peppher:parameter name="lda" type="int" accessMode="read"/>
      <peppher:parameter name="ldb" type="int" accessMode="read"/>
      <peppher:parameter name="ldc" type="int" accessMode="read"/>
    </peppher:parameters>
  </peppher:interface>
  <peppher:implementation name="gemm_cpu" target="CPU" source="host.c"/>
  <peppher:implementation name="gemm_omp" target="OpenMP" source="host.c"/>
  <peppher:implementation name="gemm_opencl" target="OpenCL" source="opencl.c, kernels.cl"/>
  <peppher:implementation name="gemm_cuda" target="CUDA" source="cuda.cu"/>
</peppher:component>
