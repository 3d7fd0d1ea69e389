<component>
  <implementation name="pick_cuda" source="../cuda.cu" when="xpdl::system::num_of_gpus > 0 and platform.gpu.count > 0"/>
</component>
