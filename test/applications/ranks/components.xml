<component>
  <interface name="axpy" split="n">
    <parameter name="n" type="int"/>
    <parameter name="a" type="unsigned"/>
    <parameter name="x" type="const unsigned*" numElements="n"/>
    <parameter name="y" type="unsigned*" accessMode="readwrite" numElements="n"/>
    <implementation name="axpy_cpu" source="variants.cpp"/>
    <implementation name="axpy_opencl" source="kernels.cl" launch="n"/>
    <implementation name="axpy_cuda" source="kernels.cu"/>
  </interface>
  <interface name="ramp">
    <parameter name="n" type="int"/>
    <parameter name="first" type="unsigned"/>
    <parameter name="y" type="unsigned*" accessMode="overwrite" numElements="n"/>
    <implementation name="ramp_cpu" source="variants.cpp"/>
    <implementation name="ramp_opencl" source="kernels.cl" launch="n"/>
    <implementation name="ramp_cuda" source="kernels.cu" async="true"/>
  </interface>
  <interface name="blend">
    <parameter name="rows" type="int"/>
    <parameter name="cols" type="int"/>
    <parameter name="x" type="const unsigned*" numElements="rows,cols"/>
    <parameter name="y" type="unsigned*" accessMode="readwrite" numElements="rows,cols"/>
    <implementation name="blend_cpu" source="variants.cpp"/>
    <implementation name="blend_opencl" source="kernels.cl" launch="rows * cols"/>
    <implementation name="blend_cuda" source="kernels.cu" async="true"/>
  </interface>
  <interface name="digest" returns="unsigned">
    <parameter name="n" type="int"/>
    <parameter name="x" type="const unsigned*" numElements="n"/>
    <implementation name="digest_cpu" source="variants.cpp"/>
  </interface>
  <interface name="trade">
    <parameter name="n" type="int"/>
    <parameter name="x" type="unsigned*" accessMode="readwrite" numElements="n"/>
    <parameter name="y" type="unsigned*" accessMode="readwrite" numElements="n"/>
    <implementation name="trade_cpu" source="variants.cpp"/>
  </interface>
  <interface name="twice">
    <parameter name="n" type="int"/>
    <parameter name="x" type="const unsigned*" numElements="n" partition="100"/>
    <parameter name="y" type="unsigned*" accessMode="overwrite" numElements="n" partition="100"/>
    <implementation name="twice_cpu" source="variants.cpp"/>
  </interface>
  <interface name="multiply">
    <parameter name="rows" type="int"/>
    <parameter name="cols" type="int"/>
    <parameter name="offsets" type="const int*" numElements="rows + 1"/>
    <parameter name="columns" type="const int*" numElements="offsets[rows]"/>
    <parameter name="values" type="const unsigned*" numElements="offsets[rows]"/>
    <parameter name="x" type="const unsigned*" numElements="cols"/>
    <parameter name="y" type="unsigned*" accessMode="overwrite" numElements="rows"/>
    <implementation name="multiply_cpu" source="variants.cpp"/>
  </interface>
  <interface name="copy_column">
    <parameter name="stride" type="int"/>
    <parameter name="x" type="const unsigned*" numElements="2,1" descRowWidth="stride"/>
    <parameter name="y" type="unsigned*" accessMode="overwrite" numElements="2"/>
    <implementation name="copy_column_cpu" source="variants.cpp"/>
  </interface>
  <interface name="opaque" blocking="true">
    <parameter name="y" type="unsigned*" accessMode="readwrite"/>
    <implementation name="opaque_cpu" source="variants.cpp"/>
  </interface>
  <!-- Runs the test's own `before_adding`, and then adds x to y. -->
  <interface name="add">
    <parameter name="n" type="int"/>
    <parameter name="x" type="const unsigned*" numElements="n"/>
    <parameter name="y" type="unsigned*" accessMode="readwrite" numElements="n"/>
    <implementation name="add_cpu" source="variants.cpp" when="n != 13"/>
  </interface>
</component>
