<component>
  <interface name="inner">
    <parameter name="n" type="int"/>
    <parameter name="x" type="int*" accessMode="readwrite" numElements="n"/>
    <implementation name="inner_cpu" source="chain.c"/>
    <implementation name="inner_opencl" source="inner_opencl.c, inner.cl"/>
    <implementation name="inner_cuda" source="../cuda.cu"/>
  </interface>
</component>
