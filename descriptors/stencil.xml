<?xml version="1.0" encoding="UTF-8"?>
<component xmlns="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- One step of the five-point stencil on a row-major matrix, whose border is copied. The operands may overlap. -->
  <interface name="stencil" flops="6.0 * rows * cols" split="rows" halo="in: 1" tolerance="1e-13">
    <parameter name="rows" type="int" range="2,32768"/>
    <parameter name="cols" type="int" range="2,32768"/>
    <parameter name="centre" type="double"/>
    <parameter name="neighbour" type="double"/>
    <parameter name="in" type="const double*" numElements="rows,cols"/>
    <parameter name="out" type="double*" accessMode="overwrite" numElements="rows,cols"/>
    <implementation name="stencil_cpu" source="stencil/stencil_cpu.cpp" flags="-O3"/>
    <implementation name="stencil_openmp" source="stencil/stencil_openmp.cpp" target="openmp" flags="-O3"/>
    <implementation name="stencil_cuda" source="stencil/stencil_cuda.cu" async="true"/>
    <implementation name="stencil_opencl" source="stencil/stencil_opencl.cpp, stencil/stencil_strips.cl"/>
  </interface>
</component>
