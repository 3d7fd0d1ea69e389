<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- Each element becomes the length of its block. -->
  <peppher:interface name="label" templateTypes="T">
    <peppher:parameters>
      <peppher:parameter name="lengths" type="peppher::Vector" elemType="T" accessMode="write" partition="3"/>
    </peppher:parameters>
  </peppher:interface>
  <peppher:implementation name="label_cpu" target="CPU" source="label.hpp"/>
</peppher:component>
