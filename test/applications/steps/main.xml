<component>
  <implementation name="main" source="main.c"/>
  <interface name="scan">
    <parameter name="n" type="int" range="0,1000"/>
    <parameter name="x" type="const int*" numElements="n"/>
    <parameter name="sums" type="int*" accessMode="overwrite" numElements="n"/>
    <implementation name="scan_cxx" source="scan.cpp, scan.cl">
      <tunable name="BLOCK" values="8,32"/>
    </implementation>
    <implementation name="scan_c" source="scan.c, scan.cl" flags="-std=c99 -Wpedantic">
      <tunable name="BLOCK" values="8"/>
    </implementation>
  </interface>
  <interface name="misuse">
    <parameter name="how" type="int"/>
    <parameter name="cube" type="int*" accessMode="readwrite" numElements="30"/>
    <implementation name="misuse_opencl" source="misuse.cpp, mark.cl"/>
  </interface>
</component>
