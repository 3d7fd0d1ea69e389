<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1"
                   xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                   xsi:schemaLocation="http://www.peppher.eu/ComponentMetaData0.1 ComponentMetaData.xsd">
  <peppher:interface name=" scale " useHistoryModels="true">
    <peppher:parameters>
      <peppher:parameter name=" values " type=" real * " accessMode="ReadWrite" numElements=" size "/>
      <peppher:parameter name=" size " type=" unsigned int " accessMode="read"/>
      <peppher:parameter name=" factor " type=" real " accessMode="read"/>
      <peppher:parameter name=" marks " type=" int * " accessMode="write" numElements="MARK_COUNT"/>
    </peppher:parameters>
  </peppher:interface>
</peppher:component>
