<component>
  <interface name="smooth">
    <parameters>
      <parameter name="n" type="int" range="16,1&lt;&lt;10,16"/>
      <parameter name="weight" type="double"/>
      <parameter name="x" type="double*" accessMode="readwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
