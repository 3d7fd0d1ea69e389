<component>
  <implementation name="main" source="main.c" flags="-fopenmp -D_GNU_SOURCE $(MORE)" link="-fopenmp"/>
  <!-- Says how many threads it ran, and on how many processors. `mode` is how it chooses them. -->
  <interface name="team">
    <parameter name="mode" type="int"/>
    <parameter name="seen" type="int*" accessMode="overwrite" numElements="2"/>
    <implementation name="team_openmp" source="team.c" target="openmp" flags="-D_GNU_SOURCE"/>
  </interface>
  <interface name="linger">
    <parameter name="count" type="int*" accessMode="readwrite"/>
    <implementation name="linger_cpu" source="team.c" flags="-fopenmp -D_GNU_SOURCE"/>
  </interface>
</component>
