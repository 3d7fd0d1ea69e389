<component>
  <!-- Does nothing, so that all of its time is the call's. -->
  <interface name="touch">
    <parameters>
      <parameter name="n" type="int"/>
      <parameter name="x" type="double*" accessMode="readwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
