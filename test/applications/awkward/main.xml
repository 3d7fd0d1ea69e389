<component>
  <implementation name="main" source="main.cpp" link="-pthread"/>
  <interface name="root">
    <parameter name="n" type="int" range="1,100"/>
    <parameter name="y" type="int*" accessMode="readwrite" numElements="n"/>
    <implementation name="root_one" source="variants.cpp"/>
    <implementation name="root_other" source="variants.cpp"/>
  </interface>
  <interface name="outer">
    <parameter name="y" type="int*" accessMode="readwrite"/>
    <implementation name="outer_threaded" source="variants.cpp" requires="root"/>
  </interface>
  <interface name="tally">
    <parameter name="n" type="int" range="1,100"/>
    <parameter name="counts" type="short*" accessMode="overwrite" numElements="n"/>
    <implementation name="tally_adding" source="variants.cpp"/>
  </interface>
  <interface name="total">
    <parameter name="n" type="int" range="1,100"/>
    <parameter name="x" type="const long double*" numElements="n"/>
    <parameter name="sum" type="long double*" accessMode="overwrite"/>
    <parameter name="tagged" type="Padded*" accessMode="overwrite"/>
    <parameter name="turned" type="std::complex&lt;float>*" accessMode="overwrite" numElements="n"/>
    <implementation name="total_forwards" source="variants.cpp"/>
    <implementation name="total_backwards" source="variants.cpp"/>
  </interface>
</component>
