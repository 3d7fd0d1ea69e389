<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1"
                   xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                   xsi:schemaLocation="http://www.peppher.eu/ComponentMetaData0.1 ComponentMetaData.xsd">
  <peppher:interface name="squared_norm" impPath="./norm/">
    <peppher:parameters>
      <peppher:parameter name="values" type="real *" accessMode="read" numElements="size"/>
      <peppher:parameter name="size" type="int" accessMode="read"/>
      <peppher:parameter name="result" type="real *" accessMode="write"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
