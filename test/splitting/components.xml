<component>
  <interface name="weave" split="n" halo="all: *" cost="1 + all[i] % 3">
    <parameter name="n" type="int"/>
    <parameter name="width" type="int"/>
    <parameter name="pitch" type="int"/>
    <parameter name="rows" type="const int*" numElements="n,width" descRowWidth="pitch"/>
    <parameter name="planes" type="const int*" numElements="n,2,3"/>
    <parameter name="edges" type="const int*" numElements="n + 1"/>
    <parameter name="all" type="const int*" numElements="n"/>
    <parameter name="columns" type="int*" accessMode="readwrite" numElements="2,n"/>
    <parameter name="y" type="int*" accessMode="overwrite" numElements="n"/>
    <implementation name="weave_cpu" source="weave_cpu.cpp" flags="-std=c++17"/>
    <implementation name="weave_opencl" source="weave_opencl.cpp" flags="-std=c++17" target="opencl"/>
    <implementation name="weave_cuda" source="weave_cuda.cu" async="true"/>
  </interface>
  <interface name="blur" split="rows" halo="in: reach">
    <parameter name="rows" type="int"/>
    <parameter name="cols" type="int"/>
    <parameter name="reach" type="int"/>
    <parameter name="in" type="const int*" numElements="rows,cols"/>
    <parameter name="out" type="int*" accessMode="overwrite" numElements="rows,cols"/>
    <implementation name="blur_cpu" source="variants_cpu.cpp" flags="-std=c++17"/>
    <implementation name="blur_opencl" source="variants_opencl.cpp" flags="-std=c++17" target="opencl"/>
    <implementation name="blur_cuda" source="variants_cuda.cu" async="true"/>
  </interface>
  <interface name="relax" split="n" halo="x: 1">
    <parameter name="n" type="int"/>
    <parameter name="x" type="int*" accessMode="readwrite" numElements="n"/>
    <implementation name="relax_cpu" source="variants_cpu.cpp" flags="-std=c++17"/>
    <implementation name="relax_opencl" source="variants_opencl.cpp" flags="-std=c++17" target="opencl"/>
    <implementation name="relax_cuda" source="variants_cuda.cu" async="true"/>
  </interface>
  <interface name="tally" split="n" cost="weights[i]" reduce="+: sum, min: least, max: most">
    <parameter name="n" type="int"/>
    <parameter name="weights" type="const int*" numElements="n"/>
    <parameter name="columns" type="const int*" numElements="2,n"/>
    <parameter name="pairs" type="int*" accessMode="readwrite" numElements="n,2"/>
    <parameter name="y" type="int*" accessMode="overwrite" numElements="n"/>
    <parameter name="sum" type="long*" accessMode="readwrite"/>
    <parameter name="least" type="double*" accessMode="overwrite"/>
    <parameter name="most" type="int*" accessMode="readwrite" numElements="2"/>
    <implementation name="tally_cpu" source="variants_cpu.cpp" flags="-std=c++17"/>
    <implementation name="tally_opencl" source="variants_opencl.cpp" flags="-std=c++17" target="opencl"/>
    <implementation name="tally_cuda" source="variants_cuda.cu" async="true"/>
  </interface>
  <interface name="gather" split="n" halo="x: *, b: 0">
    <parameter name="n" type="int"/>
    <parameter name="entries" type="int"/>
    <parameter name="base" type="int"/>
    <parameter name="values" type="int*" accessMode="readwrite" numElements="entries" csr_nrows="n" csr_row_offsets="offsets" csr_col_indices="columns" csr_first="base"/>
    <parameter name="offsets" type="const int*"/>
    <parameter name="columns" type="const int*"/>
    <parameter name="x" type="const int*" numElements="n"/>
    <parameter name="b" type="const int*" numElements="n"/>
    <parameter name="y" type="int*" accessMode="overwrite" numElements="n"/>
    <implementation name="gather_cpu" source="variants_cpu.cpp" flags="-std=c++17"/>
    <implementation name="gather_opencl" source="variants_opencl.cpp" flags="-std=c++17" target="opencl"/>
    <implementation name="gather_cuda" source="variants_cuda.cu" async="true"/>
  </interface>
  <interface name="toil" split="n" cost="weights[i]">
    <parameter name="n" type="int"/>
    <parameter name="weights" type="const int*" numElements="n"/>
    <parameter name="y" type="int*" accessMode="overwrite" numElements="n"/>
    <implementation name="toil_cpu" source="paced.cpp" flags="-std=c++17"/>
    <implementation name="toil_opencl" source="paced.cpp" flags="-std=c++17" target="opencl"/>
  </interface>
  <interface name="sweep" split="n" halo="in: 1">
    <parameter name="n" type="int"/>
    <parameter name="in" type="const int*" numElements="n"/>
    <parameter name="out" type="int*" accessMode="overwrite" numElements="n"/>
    <implementation name="sweep_cpu" source="paced.cpp" flags="-std=c++17"/>
    <implementation name="sweep_opencl" source="paced.cpp" flags="-std=c++17" target="opencl"/>
  </interface>
</component>
