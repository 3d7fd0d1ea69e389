<component>
  <interface name="scale_add" split="n">
    <parameter name="n" type="int" range="1,65536"/>
    <parameter name="factor" type="double"/>
    <parameter name="x" type="const unsigned*" numElements="n"/>
    <parameter name="y" type="unsigned*" accessMode="readwrite" numElements="n"/>
    <implementation name="scale_add_cpu" source="variants/cpu.cpp" flags="-O2"/>
    <implementation name="scale_add_prepared" source="variants/cpu.cpp" flags="-O2" prepare="copy_x: x"/>
    <implementation name="scale_add_openmp" source="variants/openmp.cpp" flags="-O2" target="openmp"/>
    <implementation name="scale_add_opencl" source="variants/opencl.cpp, variants/scale_add.cl" flags="-O2"/>
    <implementation name="scale_add_cuda" source="variants/cuda.cu" async="true"/>
  </interface>
  <interface name="smooth" split="n" halo="x: 1">
    <parameter name="n" type="int" range="1,65536"/>
    <parameter name="x" type="const unsigned*" numElements="n"/>
    <parameter name="y" type="unsigned*" accessMode="overwrite" numElements="n"/>
    <implementation name="smooth_cpu" source="variants/cpu.cpp" flags="-O2"/>
    <implementation name="smooth_openmp" source="variants/openmp.cpp" flags="-O2" target="openmp"/>
    <implementation name="smooth_opencl" source="variants/opencl.cpp" flags="-O2" target="opencl"/>
    <implementation name="smooth_cuda" source="variants/cuda.cu" async="true"/>
  </interface>
  <interface name="total" split="n" reduce="+: sum">
    <parameter name="n" type="int" range="1,65536"/>
    <parameter name="x" type="const unsigned*" numElements="n"/>
    <parameter name="sum" type="unsigned*" accessMode="readwrite"/>
    <implementation name="total_cpu" source="variants/cpu.cpp" flags="-O2"/>
    <implementation name="total_openmp" source="variants/openmp.cpp" flags="-O2" target="openmp"/>
    <implementation name="total_opencl" source="variants/opencl.cpp" flags="-O2" target="opencl"/>
    <implementation name="total_cuda" source="variants/cuda.cu"/>
  </interface>
  <interface name="stamp">
    <parameter name="rows" type="int" range="1,2048"/>
    <parameter name="cols" type="int" range="1,2048"/>
    <parameter name="stride" type="int"/>
    <parameter name="m" type="unsigned*" accessMode="readwrite" numElements="rows,cols" descRowWidth="stride"/>
    <implementation name="stamp_cpu" source="variants/cpu.cpp" flags="-O2"/>
    <implementation name="stamp_openmp" source="variants/openmp.cpp" flags="-O2" target="openmp"/>
    <implementation name="stamp_opencl" source="variants/opencl.cpp" flags="-O2" target="opencl"/>
    <implementation name="stamp_cuda" source="variants/cuda.cu" async="true"/>
  </interface>
  <interface name="smooth_add">
    <parameter name="n" type="int" range="1,65536"/>
    <parameter name="factor" type="double"/>
    <parameter name="x" type="const unsigned*" numElements="n"/>
    <parameter name="y" type="unsigned*" accessMode="readwrite" numElements="n"/>
    <implementation name="smooth_add_cpu" source="variants/cpu.cpp" flags="-O2" requires="smooth, scale_add"/>
    <implementation name="smooth_add_openmp" source="variants/openmp.cpp" flags="-O2" target="openmp" requires="smooth, scale_add"/>
    <implementation name="smooth_add_opencl" source="variants/opencl.cpp" flags="-O2" target="opencl" requires="smooth, scale_add"/>
    <implementation name="smooth_add_cuda" source="variants/cuda.cu" async="true" requires="smooth, scale_add"/>
  </interface>
</component>
