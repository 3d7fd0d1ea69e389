<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- Each element of y becomes its row's product, followed by two digits: its block's rows and entries. -->
  <peppher:interface name="sparse">
    <peppher:parameters>
      <peppher:parameter name="values" type="int *" accessMode="read" numElements="nnz" partition="nnz/3"
                         csr_nrows="rows" csr_row_offsets="offsets" csr_col_indices="columns" csr_first="first"/>
      <peppher:parameter name="offsets" type="int *" accessMode="read"/>
      <peppher:parameter name="columns" type="int *" accessMode="read"/>
      <peppher:parameter name="x" type="int *" accessMode="read" numElements="3"/>
      <peppher:parameter name="y" type="int *" accessMode="write" numElements="rows" partition="rows/3"/>
      <peppher:parameter name="rows" type="int" accessMode="read"/>
      <peppher:parameter name="nnz" type="int" accessMode="read"/>
      <peppher:parameter name="first" type="int" accessMode="read"/>
    </peppher:parameters>
  </peppher:interface>
  <peppher:implementation name="sparse_cpu" target="CPU" source="host.c"/>
  <peppher:implementation name="sparse_omp" target="OpenMP" source="host.c"/>
  <peppher:implementation name="sparse_opencl" target="OpenCL" source="opencl.c, kernels.cl"/>
  <peppher:implementation name="sparse_cuda" target="CUDA" source="cuda.cu"/>
</peppher:component>
