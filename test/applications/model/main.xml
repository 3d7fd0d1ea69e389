<component>
  <implementation name="main" source="main.c" requires="outer, pick, step, volume, greet, stranded"/>

  <!-- Requires `middle`, which only the repository has. -->
  <interface name="outer">
    <parameter name="n" type="int"/>
    <parameter name="x" type="int*" accessMode="readwrite" numElements="n"/>
    <implementation name="outer_cpu" target="cpu" source="host.c" requires="middle"/>
    <implementation name="outer_opencl" source="opencl.c, kernels.cl" requires="middle"/>
    <implementation name="outer_cuda" source="cuda.cu" requires="middle"/>
  </interface>

  <interface name="step">
    <parameter name="x" type="int*" accessMode="readwrite"/>
    <implementation name="step_cpu" source="step.c" when="BLOCK != 96">
      <tunable name="BLOCK" values="64,96,128"/>
    </implementation>
    <implementation name="step_opencl" source="step_opencl.c, kernels.cl">
      <tunable name="BLOCK" values="64,128"/>
    </implementation>
    <implementation name="step_cuda" source="step.cu">
      <tunable name="BLOCK" values="64,128"/>
    </implementation>
  </interface>

  <interface name="volume" returns="double">
    <parameter name="box" type="struct Vector3"/>
    <parameter name="cells" type="int*" accessMode="readwrite" numElements="box.x, box.y, box.z"/>
    <parameter name="rounds" type="int"/>
    <feature name="effort" expr="rounds * 3"/>
    <implementation name="volume_cpu" source="host.c"/>
    <implementation name="volume_cuda" source="cuda.cu"/>
    <implementation name="volume_opencl" source="opencl.c, kernels.cl"/>
  </interface>

  <interface name="greet" returns="int">
    <implementation name="greet_first" source="host.c"/>
    <implementation name="greet_second" source="host.c"/>
  </interface>

  <interface name="stranded">
    <parameter name="n" type="int"/>
    <implementation name="stranded_cpu" source="host.c" when="n > 0"/>
  </interface>
</component>
