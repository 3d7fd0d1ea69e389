<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="main" source="main.c" requires="label, twice, gemm, sparse"/>
</peppher:component>
