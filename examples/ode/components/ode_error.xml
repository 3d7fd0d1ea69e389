<component>
  <!-- error = the third-order step less the second-order one -->
  <interface name="ode_error">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="h" type="double"/>
      <parameter name="k1" type="const double*" numElements="n"/>
      <parameter name="k2" type="const double*" numElements="n"/>
      <parameter name="k3" type="const double*" numElements="n"/>
      <parameter name="k4" type="const double*" numElements="n"/>
      <parameter name="error" type="double*" accessMode="overwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
