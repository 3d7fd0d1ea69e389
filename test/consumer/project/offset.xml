<component>
  <interface name="offset">
    <parameter name="n" type="int" range="1,4096"/>
    <parameter name="y" type="float*" accessMode="readwrite" numElements="n"/>
  </interface>
</component>
