<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:interface name="twice">
    <peppher:parameters>
      <peppher:parameter name="x" type="int *" accessMode="read" numElements="n" partition="?"/>
      <peppher:parameter name="y" type="int *" accessMode="write" numElements="n" partition="?"/>
      <peppher:parameter name="n" type="int" accessMode="read"/>
    </peppher:parameters>
  </peppher:interface>
  <peppher:implementation name="twice_cpu" target="CPU" source="host.c"/>
  <peppher:implementation name="twice_omp" target="OpenMP" source="host.c"/>
  <peppher:implementation name="twice_opencl" target="OpenCL" source="opencl.c, kernels.cl"/>
  <peppher:implementation name="twice_cuda" target="CUDA" source="cuda.cu"/>
</peppher:component>
