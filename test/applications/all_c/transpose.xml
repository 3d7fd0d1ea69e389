<component>
  <interface name="transpose">
    <parameters>
      <parameter name="rows" type="size_t"/>
      <parameter name="cols" type="size_t"/>
      <parameter name="from" type="double*" accessMode="read" numElements="rows,cols" descRowWidth="from_width"/>
      <parameter name="from_width" type="int"/>
      <parameter name="to" type="double*" accessMode="overwrite" numElements="cols,rows"/>
    </parameters>
  </interface>
</component>
