<component>
  <interface name="saxpy">
    <parameters>
      <parameter name="n" type="int" range="1,1&lt;&lt;12"/>
      <parameter name="a" type="float"/>
      <parameter name="x" type="const float*" numElements="n"/>
      <parameter name="y" type="float*" accessMode="readwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
