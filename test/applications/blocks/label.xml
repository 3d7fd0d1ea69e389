<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- Each element becomes the length of its block. -->
  <peppher:interface name="label">
    <peppher:parameters>
      <peppher:parameter name="lengths" type="int *" accessMode="write" numElements="n" partition="block"/>
      <peppher:parameter name="n" type="int" accessMode="read"/>
      <peppher:parameter name="block" type="int" accessMode="read"/>
    </peppher:parameters>
  </peppher:interface>
  <peppher:implementation name="label_cpu" target="CPU" source="host.c"/>
  <peppher:implementation name="label_omp" target="OpenMP" source="host.c"/>
  <peppher:implementation name="label_opencl" target="OpenCL" source="opencl.c, kernels.cl"/>
  <peppher:implementation name="label_cuda" target="CUDA" source="cuda.cu"/>
</peppher:component>
