<component xmlns="http://www.peppher.eu/ComponentMetaData0.1">
  <implementation name="main" source="main.c"/>
  <interface name="spmv" inputs="spmv_inputs" ignore="a->name">
    <parameter name="a" type="const Csr*"/>
    <parameter name="a->rows" type="int" range="2,200"/>
    <parameter name="a->values" type="int*" accessMode="read" numElements="a->nonzeros"
               csr_nrows="a->rows" csr_row_offsets="a->offsets" csr_col_indices="a->columns"/>
    <parameter name="a->offsets" type="const int*"/>
    <parameter name="a->columns" type="const int*"/>
    <parameter name="x" type="const int*" numElements="a->rows"/>
    <parameter name="y" type="int*" accessMode="overwrite" numElements="a->rows"/>
    <feature name="density" expr="1.0 * a->nonzeros / a->rows"/>
    <implementation name="spmv_host" source="host.c" prepare="count_preparation: a->values"/>
    <implementation name="spmv_opencl" source="opencl.c, kernels.cl" when="a->rows > 1"/>
    <implementation name="spmv_cuda" source="cuda.cu" when="a->rows > 1"/>
  </interface>
  <interface name="heat" returns="int" ignore="d->title">
    <parameter name="d" type="Domain*" accessMode="readwrite"/>
    <parameter name="d->mesh.pitch" type="int"/>
    <parameter name="d->mesh.cells" type="int*" accessMode="readwrite" numElements="d->mesh.rows, d->mesh.cols"
               descRowWidth="d->mesh.pitch"/>
    <implementation name="heat_host" source="host.c"/>
    <implementation name="heat_opencl" source="opencl.c, kernels.cl"/>
    <implementation name="heat_cuda" source="cuda.cu"/>
  </interface>
  <interface name="add_up">
    <parameter name="b" type="Bins"/>
    <parameter name="b.ends" type="const int*" numElements="b.count"/>
    <parameter name="b.items" type="const int*" numElements="b.ends[b.count - 1]"/>
    <parameter name="b.sums" type="int*" accessMode="readwrite" numElements="b.count"/>
    <implementation name="add_up_host" source="host.c"/>
    <implementation name="add_up_opencl" source="opencl.c, kernels.cl"/>
    <implementation name="add_up_cuda" source="cuda.cu"/>
  </interface>
</component>
