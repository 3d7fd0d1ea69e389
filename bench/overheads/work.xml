<component>
  <!-- Takes a time in proportion to `passes`. -->
  <interface name="work">
    <parameters>
      <parameter name="passes" type="int" range="1,100000"/>
      <parameter name="n" type="int"/>
      <parameter name="x" type="double*" accessMode="readwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
