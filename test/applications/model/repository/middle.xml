<component>
  <interface name="middle">
    <parameter name="n" type="int"/>
    <parameter name="x" type="int*" accessMode="readwrite" numElements="n"/>
    <implementation name="middle_cpu" source="chain.c" requires="inner"/>
    <implementation name="middle_opencl" target="opencl" source="chain.c" requires="inner"/>
    <implementation name="middle_cuda" target="cuda" source="chain.c" requires="inner"/>
  </interface>
</component>
