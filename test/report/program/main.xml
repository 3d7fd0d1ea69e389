<component>
  <implementation name="main" source="main.cpp"/>
  <interface name="shift" flops="n">
    <parameter name="n" type="int" range="16,1048576"/>
    <parameter name="x" type="float*" accessMode="readwrite" numElements="n"/>
    <implementation name="shift_cpu" source="shift.cpp"/>
    <implementation name="shift_kernel" source="shift.cl" launch="n"/>
  </interface>
</component>
