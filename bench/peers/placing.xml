<component>
  <!-- These compute nothing. Forced to a variant, a call leaves the only valid copy of x where it ran. -->
  <interface name="move_doubles">
    <parameter name="n" type="int"/>
    <parameter name="x" type="double*" accessMode="readwrite" numElements="n"/>
    <implementation name="move_doubles_cpu" source="placing.cpp" target="cpu"/>
    <implementation name="move_doubles_cuda" source="placing.cpp" target="cuda"/>
  </interface>
  <interface name="move_floats">
    <parameter name="n" type="int"/>
    <parameter name="x" type="float*" accessMode="readwrite" numElements="n"/>
    <implementation name="move_floats_cpu" source="placing.cpp" target="cpu"/>
    <implementation name="move_floats_cuda" source="placing.cpp" target="cuda"/>
  </interface>
  <interface name="move_ints">
    <parameter name="n" type="int"/>
    <parameter name="x" type="int*" accessMode="readwrite" numElements="n"/>
    <implementation name="move_ints_cpu" source="placing.cpp" target="cpu"/>
    <implementation name="move_ints_cuda" source="placing.cpp" target="cuda"/>
  </interface>
  <interface name="forget_doubles">
    <parameter name="n" type="int"/>
    <parameter name="x" type="double*" accessMode="overwrite" numElements="n"/>
    <implementation name="forget_doubles_cpu" source="placing.cpp" target="cpu"/>
  </interface>
</component>
