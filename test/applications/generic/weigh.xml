<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- sums = table weights, and total grows by their sum. -->
  <peppher:interface name="weigh">
    <peppher:parameters>
      <peppher:parameter name="table" type="peppher::Matrix" elemType="float" accessMode="read"/>
      <peppher:parameter name="weights" type="peppher::Vector" elemType="float" accessMode="read"/>
      <peppher:parameter name="sums" type="peppher::Vector" elemType="float" accessMode="write"/>
      <peppher:parameter name="total" type="peppher::VariablePtr" elemType="float" accessMode="readwrite"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
