<?xml version="1.0" encoding="UTF-8"?>
<component xmlns="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- The keys in ascending IEEE totalOrder. The operands may overlap.
       A radix sort takes some six integer operations to count and place each of a key's four digits. -->
  <interface name="sort" flops="24.0 * n" tolerance="0" inputs="sort_inputs"
             source="sort_inputs.cpp" flags="-O3 -fopenmp" link="-fopenmp">
    <parameter name="n" type="int" range="16,268435456"/>
    <parameter name="keys" type="const float*" numElements="n"/>
    <parameter name="sorted" type="float*" accessMode="overwrite" numElements="n"/>
    <implementation name="sort_cpu" source="sort/sort_cpu.cpp" flags="-O3"/>
    <implementation name="sort_openmp" source="sort/sort_openmp.cpp" target="openmp" flags="-O3"/>
    <implementation name="sort_cuda" source="sort/sort_cuda.cu" async="true"/>
    <implementation name="sort_opencl" source="sort/sort_opencl.cpp, sort/sort_digits.cl"/>
  </interface>
</component>
