<component>
  <!-- slope += the diffusion of y -->
  <interface name="ode_diffuse">
    <parameters>
      <parameter name="n" type="int" range="16,134217728"/>
      <parameter name="rate" type="double"/>
      <parameter name="y" type="const double*" numElements="n"/>
      <parameter name="slope" type="double*" accessMode="readwrite" numElements="n"/>
    </parameters>
  </interface>
</component>
