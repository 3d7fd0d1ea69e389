<component>
  <!-- copy = x -->
  <interface name="ode_copy">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="x" type="const double*" numElements="n"/>
      <parameter name="copy" type="double*" accessMode="overwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
