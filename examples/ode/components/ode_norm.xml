<component>
  <!-- norm = the largest magnitude in x -->
  <interface name="ode_norm">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="x" type="const double*" numElements="n"/>
      <parameter name="norm" type="double*" accessMode="overwrite"/>
    </parameters>
  </interface>
</component>
