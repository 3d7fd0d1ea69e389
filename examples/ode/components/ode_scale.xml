<component>
  <!-- error /= tolerance (1 + |y|) -->
  <interface name="ode_scale">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="tolerance" type="double"/>
      <parameter name="y" type="const double*" numElements="n"/>
      <parameter name="error" type="double*" accessMode="readwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
