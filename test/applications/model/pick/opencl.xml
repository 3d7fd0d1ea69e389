<component>
  <implementation name="pick_opencl_small" source="../opencl.c, ../kernels.cl" when="n &lt; SMALL"/>
  <implementation name="pick_opencl_large" source="../opencl.c, ../kernels.cl"
                  when="n >= SMALL and platform.opencl.count > 0"/>
</component>
