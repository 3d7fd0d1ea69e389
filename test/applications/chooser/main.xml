<component>
  <implementation name="main" source="main.c" requires="pick"/>
  <interface name="pick">
    <parameter name="n" type="int" range="1,1&lt;&lt;12"/>
    <parameter name="marks" type="int*" accessMode="readwrite" numElements="n"/>
    <implementation name="pick_slow" source="slow.c"/>
    <implementation name="pick_small" source="shared.c"/>
    <implementation name="pick_close" source="shared.c"/>
    <implementation name="pick_team" target="openmp" source="shared.c" flags="-O1"/>
    <implementation name="pick_large" source="large.c" when="n }= 2">
      <tunable name="STEP" values="1,2,3"/>
    </implementation>
  </interface>
</component>
