<component>
  <interface name="gather" inputs="gather_inputs">
    <parameters>
      <parameter name="n" type="long" range="2,500"/>
      <parameter name="indices" type="const int*" numElements="n"/>
      <parameter name="x" type="const float*" numElements="indices[0] + 1"/>
      <parameter name="sum" type="float*" accessMode="overwrite"/>
    </parameters>
    <sourceFiles>
      <sourceFile name="inputs.cpp"/>
    </sourceFiles>
  </interface>
</component>
