<component>
  <implementation name="main" source="main.c" compiler="mpicc" flags="-fopenmp -D_GNU_SOURCE"/>
  <!-- Says how many threads it has, and the first and the number of its worker's processors. -->
  <interface name="cores">
    <parameter name="seen" type="int*" accessMode="overwrite" numElements="3"/>
    <implementation name="cores_openmp" source="host.c" target="openmp" flags="-D_GNU_SOURCE"/>
  </interface>
  <interface name="total">
    <parameter name="x" type="int*" accessMode="readwrite"/>
    <implementation name="total_cpu" source="host.c" flags="-fopenmp -D_GNU_SOURCE"/>
  </interface>
  <!-- The place of its device among those of its platform. -->
  <interface name="device" returns="int">
    <implementation name="device_none" source="host.c" flags="-fopenmp -D_GNU_SOURCE"/>
    <implementation name="device_opencl" source="opencl.c" target="opencl"/>
  </interface>
</component>
