<?xml version="1.0" encoding="UTF-8"?>
<component xmlns="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- The sum of x. -->
  <interface name="reduce" flops="n" split="n" reduce="+: sum" tolerance="1e-10">
    <parameter name="n" type="int" range="16,134217728"/>
    <parameter name="x" type="const double*" numElements="n"/>
    <parameter name="sum" type="double*" accessMode="overwrite"/>
    <implementation name="reduce_cpu" source="reduce/reduce_cpu.cpp" flags="-O3"/>
    <implementation name="reduce_openmp" source="reduce/reduce_openmp.cpp" target="openmp" flags="-O3"/>
    <implementation name="reduce_cuda" source="reduce/reduce_cuda.cu" async="true"/>
    <implementation name="reduce_opencl" source="reduce/reduce_opencl.cpp, reduce/reduce_groups.cl"/>
  </interface>
</component>
