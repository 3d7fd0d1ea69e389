<component>
  <interface name="count"><parameter name="counter" type="int*" accessMode="readwrite"/></interface>
</component>
