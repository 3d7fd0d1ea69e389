<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:interface name="axpy" templateTypes="T" useHistoryModels="true">
    <peppher:parameters>
      <peppher:parameter name="n" type="int" accessMode="read"/>
      <peppher:parameter name="a" type="T" accessMode="read"/>
      <peppher:parameter name="x" type="T *" accessMode="read" numElements="n"/>
      <peppher:parameter name="y" type="T *" accessMode="readwrite" numElements="n"/>
      <peppher:parameter name="mark" type="int *" accessMode="write"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
