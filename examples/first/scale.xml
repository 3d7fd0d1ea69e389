<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:interface name="scale">
    <peppher:parameters>
      <peppher:parameter name="n" type="int" accessMode="read" range="1,16777216"/>
      <peppher:parameter name="factor" type="float" accessMode="read"/>
      <peppher:parameter name="x" type="float*" accessMode="readwrite" numElements="n"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
