<component>
  <interface name="rowsum">
    <parameters>
      <parameter name="rows" type="int"/>
      <parameter name="offsets" type="const int*" numElements="rows + 1"/>
      <parameter name="cells" type="const float*" numElements="offsets[rows]"/>
      <parameter name="sums" type="float*" accessMode="overwrite" numElements="rows"/>
    </parameters>
  </interface>
</component>
