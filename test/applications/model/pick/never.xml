<component>
  <implementation name="pick_many_gpus" source="../host.c" when="platform.gpu.count > 1000"/>
  <implementation name="pick_many_cores" source="../host.c">
    <targetPlatform name="CPU">
      <hardwareConstraints><hardwareConstraint name="cpu.cores" value="1000000"/></hardwareConstraints>
    </targetPlatform>
  </implementation>
  <implementation name="pick_future_library" source="../host.c">
    <targetPlatform name="CPU"/>
    <constraints>
      <constraint name="has libm" expr="xpdl::is_installed{xpdl::system::libraries,xpdl_m_999_0}::value != 0"/>
    </constraints>
  </implementation>
</component>
