<?xml version="1.0" encoding="UTF-8"?>
<component xmlns="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- How many of x lie in each of `bins` equal bins, from low up to but not including high. -->
  <interface name="histogram" flops="2.0 * n" tolerance="0" inputs="histogram_inputs"
             source="histogram_inputs.cpp" flags="-O3 -fopenmp" link="-fopenmp">
    <parameter name="n" type="int" range="16,268435456"/>
    <parameter name="x" type="const float*" numElements="n"/>
    <parameter name="low" type="float"/>
    <parameter name="high" type="float"/>
    <parameter name="bins" type="int" range="4,65536"/>
    <parameter name="counts" type="unsigned*" accessMode="overwrite" numElements="bins"/>
    <implementation name="histogram_cpu" source="histogram/histogram_cpu.cpp" flags="-O3 -fno-trapping-math"/>
    <implementation name="histogram_openmp" source="histogram/histogram_openmp.cpp" target="openmp"
                    flags="-O3 -fno-trapping-math"/>
    <implementation name="histogram_cuda" source="histogram/histogram_cuda.cu" async="true"
                    prepare="prepare_histogram_cuda"/>
    <implementation name="histogram_opencl" source="histogram/histogram_opencl.cpp, histogram/histogram_slices.cl"/>
  </interface>
</component>
