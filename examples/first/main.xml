<component xmlns="http://www.peppher.eu/ComponentMetaData0.1">
  <implementation name="main" source="main.cpp" output="first"/>
  <interface name="scale">
    <parameter name="n" type="int" range="1,16777216"/>
    <parameter name="factor" type="float"/>
    <parameter name="x" type="float*" accessMode="readwrite" numElements="n"/>
    <implementation name="scale_cpu" source="scale.cpp" flags="-O3"/>
    <implementation name="scale_openmp" source="scale.cpp" flags="-O3" target="openmp"/>
  </interface>
</component>
