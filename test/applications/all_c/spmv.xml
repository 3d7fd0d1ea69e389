<component>
  <interface name="spmv">
    <parameters>
      <parameter name="values" type="const float*" numElements="nonzeros" csr_first="1"
                 csr_nrows="rows" csr_row_offsets="offsets" csr_col_indices="columns"/>
      <parameter name="nonzeros" type="int"/>
      <parameter name="rows" type="int"/>
      <parameter name="offsets" type="int*"/>
      <parameter name="columns" type="int*"/>
      <parameter name="x" type="const float*" numElements="rows"/>
      <parameter name="y" type="float*" accessMode="overwrite" numElements="rows"/>
    </parameters>
  </interface>
</component>
