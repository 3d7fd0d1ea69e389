<component>
  <!-- slope = the transport of y round the ring -->
  <interface name="ode_advect">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="speed" type="double"/>
      <parameter name="y" type="const double*" numElements="n"/>
      <parameter name="slope" type="double*" accessMode="overwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
