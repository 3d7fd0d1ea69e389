<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- y = A x, for A in compressed sparse rows. Indices start at 0, and no row names a column twice. -->
  <peppher:interface name="spmv" impPath="spmv/" flops="2.0 * nnz" split="rows" tolerance="1e-10"
                     inputs="spmv_inputs" source="spmv_inputs.cpp" flags="-O3 -fopenmp" link="-fopenmp">
    <peppher:parameters>
      <peppher:parameter name="rows" type="int" accessMode="read" range="8,33554432"/>
      <peppher:parameter name="cols" type="int" accessMode="read"/>
      <peppher:parameter name="nnz" type="int" accessMode="read" range="32,134217728"/>
      <peppher:parameter name="values" type="const double*" accessMode="read" numElements="nnz"
                         csr_nrows="rows" csr_row_offsets="row_offsets" csr_col_indices="col_indices"/>
      <peppher:parameter name="row_offsets" type="const int*" accessMode="read"/>
      <peppher:parameter name="col_indices" type="const int*" accessMode="read"/>
      <peppher:parameter name="x" type="const double*" accessMode="read" numElements="cols"/>
      <peppher:parameter name="y" type="double*" accessMode="overwrite" numElements="rows"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
