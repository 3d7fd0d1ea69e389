<component>
  <!-- next = the third-order step from y -->
  <interface name="ode_advance">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="h" type="double"/>
      <parameter name="y" type="const double*" numElements="n"/>
      <parameter name="k1" type="const double*" numElements="n"/>
      <parameter name="k2" type="const double*" numElements="n"/>
      <parameter name="k3" type="const double*" numElements="n"/>
      <parameter name="next" type="double*" accessMode="overwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
