<component>
  <!-- Does nothing, on a device, to bytes that it may have written. Their only valid copy is then there. -->
  <interface name="place">
    <parameter name="size" type="size_t"/>
    <parameter name="bytes" type="void*" accessMode="readwrite" numElements="size"/>
    <implementation name="place_cpu" source="place.cpp"/>
    <implementation name="place_cuda" source="place.cpp" target="cuda" async="true"/>
    <implementation name="place_opencl" source="place.cpp" target="opencl"/>
  </interface>
</component>
