<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- c = a b, for dense row-major matrices. -->
  <peppher:interface name="gemm" impPath="gemm/" flops="2.0 * m * n * k" split="m" tolerance="1e-11">
    <peppher:parameters>
      <peppher:parameter name="m" type="int" accessMode="read" range="4,8192"/>
      <peppher:parameter name="n" type="int" accessMode="read" range="4,8192"/>
      <peppher:parameter name="k" type="int" accessMode="read" range="4,8192"/>
      <peppher:parameter name="a" type="const double*" accessMode="read" numElements="m,k"/>
      <peppher:parameter name="b" type="const double*" accessMode="read" numElements="k,n"/>
      <peppher:parameter name="c" type="double*" accessMode="overwrite" numElements="m,n"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
