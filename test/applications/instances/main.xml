<component>
  <implementation name="main" source="main.cpp" requires="raise_by"/>
  <interface name="raise_by" templateTypes="T" instances="float; long">
    <parameter name="x" type="T*" accessMode="readwrite"/>
    <implementation name="raise_by_cpu" target="cpu" source="host.cpp" when="xpdl::get_lib{xpdl::system::libraries,xpdl_m}::value">
      <tunable name="STEP" values="1,2"/>
    </implementation>
    <implementation name="raise_by_cuda" source="device.cu"/>
  </interface>
</component>
