<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <!-- For each n, the constraints leave one variant of a target. -->
  <peppher:interface name="pick" impPath="pick" useRegressionModels="true">
    <peppher:parameters>
      <peppher:parameter name="n" type="int" accessMode="read"/>
      <peppher:parameter name="chosen" type="int *" accessMode="write"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
