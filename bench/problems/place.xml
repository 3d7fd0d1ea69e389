<component>
  <!-- These compute nothing. A call leaves the only valid copy of its bytes where it ran. -->
  <interface name="place">
    <parameter name="size" type="size_t"/>
    <parameter name="bytes" type="void*" accessMode="readwrite" numElements="size"/>
    <implementation name="place_cpu" source="place.cpp"/>
    <implementation name="place_cuda" source="place.cpp" target="cuda" async="true"/>
    <implementation name="place_opencl" source="place.cpp" target="opencl"/>
  </interface>
  <!-- Likewise, but their values need not come along. -->
  <interface name="forget">
    <parameter name="size" type="size_t"/>
    <parameter name="bytes" type="void*" accessMode="overwrite" numElements="size"/>
    <implementation name="forget_cpu" source="place.cpp"/>
  </interface>
</component>
