<component>
  <implementation name="main" source="main.c, caller.cpp"/>
  <interface name="lone">
    <parameter name="n" type="int" range="1,1000"/>
    <parameter name="indices" type="const int*" numElements="n"/>
    <implementation name="lone_cpu" source="variants.c"/>
  </interface>
  <interface name="point">
    <parameter name="n" type="int" range="7,7"/>
    <implementation name="point_cpu" source="variants.c"/>
  </interface>
  <interface name="barred">
    <parameter name="n" type="int" range="1,1000"/>
    <implementation name="barred_small" source="variants.c" when="n &lt; 0"/>
    <implementation name="barred_large" source="variants.c" when="n > 5000"/>
  </interface>
  <interface name="picky">
    <parameter name="m" type="int" range="100,100000"/>
    <parameter name="n" type="int" range="100,100000"/>
    <implementation name="picky_any" source="variants.c"/>
    <implementation name="picky_odd" source="variants.c" when="m % 7 == 0 and n % 11 == 3"/>
  </interface>
  <interface name="moody">
    <parameter name="mode" type="mode" range="0,40"/>
    <implementation name="moody_even" source="variants.c"/>
    <implementation name="moody_odd" source="variants.c"/>
  </interface>
  <interface name="sparse">
    <parameter name="density" type="double" range="0,1"/>
    <parameter name="is_sorted" type="bool"/>
    <implementation name="sparse_flat" source="variants.c"/>
    <implementation name="sparse_steep" source="variants.c"/>
  </interface>
  <interface name="stepping">
    <parameter name="steps" type="int"/>
    <implementation name="stepping_quick" source="variants.c"/>
    <implementation name="stepping_slow" source="variants.c"/>
  </interface>
  <!-- Nothing says what these parameters mean. -->
  <interface name="undeclared">
    <parameter name="how" type="mode"/>
    <parameter name="steps" type="count"/>
    <parameter name="where" type="place"/>
    <parameter name="letter" type="char"/>
    <implementation name="undeclared_cpu" source="variants.c"/>
  </interface>
</component>
