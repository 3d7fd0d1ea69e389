<component>
  <implementation name="main" source="main.c"/>
  <!-- y += x, and sums[i] = x[i] + y[i] as it was. FAULT, in the environment, says what the suspects do wrong. -->
  <interface name="add" tolerance="1e-6">
    <parameter name="n" type="int" range="8,4096"/>
    <parameter name="x" type="const real*" numElements="n"/>
    <parameter name="y" type="real*" accessMode="readwrite" numElements="n"/>
    <parameter name="sums" type="real*" accessMode="overwrite" numElements="n"/>
    <implementation name="add_plain" source="host.c"/>
    <implementation name="add_suspect" source="host.c"/>
    <implementation name="add_cuda" source="device.cu"/>
    <implementation name="add_opencl" source="opencl.c, kernel.cl" flags="-I../lib"/>
  </interface>
  <!-- Numbers the elements of a matrix, and returns how many there are. -->
  <interface name="number" returns="long">
    <parameter name="rows" type="int" range="2,9"/>
    <parameter name="cols" type="int" range="3,9"/>
    <parameter name="stride" type="int"/>
    <parameter name="grid" type="int*" accessMode="overwrite" numElements="rows,cols" descRowWidth="stride"/>
    <implementation name="number_plain" source="host.c"/>
    <implementation name="number_suspect" source="host.c"/>
  </interface>
</component>
