<component>
  <implementation name="pick_small" source="../host.c">
    <targetPlatform name="CPU"/>
    <constraints>
      <constraint name="size" expr="n &lt; SMALL" type="dynamic"/>
      <constraint name="has a processor" expr="xpdl::system::num_of_cpus > 0"/>
      <constraint name="has libm" expr="xpdl::is_installed{xpdl::system::libraries,xpdl_m_1_0}::value != 0"/>
    </constraints>
  </implementation>
  <implementation name="pick_large" source="../host.c">
    <targetPlatform name="CPU">
      <hardwareConstraints><hardwareConstraint name="cpu.cores" value="1"/></hardwareConstraints>
    </targetPlatform>
    <parameterConstraints><parameterConstraint name="n" type="int" value="10,99"/></parameterConstraints>
  </implementation>
  <implementation name="pick_huge" source="../host.c" when="n >= 100 and platform.cpu.cores >= 1"/>
</component>
