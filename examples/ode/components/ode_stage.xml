<component>
  <!-- stage = y + h k -->
  <interface name="ode_stage">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="h" type="double"/>
      <parameter name="y" type="const double*" numElements="n"/>
      <parameter name="k" type="const double*" numElements="n"/>
      <parameter name="stage" type="double*" accessMode="overwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
