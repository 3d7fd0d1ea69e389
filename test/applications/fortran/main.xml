<component>
  <implementation name="main" source="main.f90, legacy.f, report_body.F90, report.f90"/>
  <interface name="saxpy">
    <parameter name="n" type="int" range="1,1024"/>
    <parameter name="a" type="float"/>
    <parameter name="x" type="const float*" numElements="n"/>
    <parameter name="y" type="float*" accessMode="readwrite" numElements="n"/>
    <implementation name="saxpy_cpu" source="variants.c"/>
    <implementation name="saxpy_kernel" source="saxpy.cl" launch="n"/>
  </interface>
  <interface name="number">
    <parameter name="m" type="size_t" range="1,8"/>
    <parameter name="n" type="size_t" range="1,8"/>
    <parameter name="c" type="float*" accessMode="overwrite" numElements="m,n"/>
    <implementation name="number_cpu" source="variants.c"/>
  </interface>
  <interface name="total" returns="float">
    <parameter name="n" type="int" range="1,1024"/>
    <parameter name="x" type="const float*" numElements="n"/>
    <implementation name="total_cpu" source="variants.c"/>
  </interface>
</component>
