<component>
  <interface name="count">
    <parameters>
      <parameter name="length" type="int"/>
      <parameter name="text" type="const char*" numElements="length"/>
    </parameters>
  </interface>
</component>
