<component>
  <interface name="ramp">
    <parameters>
      <parameter name="grid" type="const Grid&amp;"/>
      <parameter name="start" type="std::complex&lt;float&gt;"/>
      <parameter name="cells" type="float*" accessMode="overwrite" numElements="grid.rows * grid.cols"/>
    </parameters>
  </interface>
</component>
