<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1"
                   xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                   xsi:schemaLocation="http://www.peppher.eu/ComponentMetaData0.1 ComponentMetaData.xsd">
  <peppher:implementation name="scale_opencl">
    <peppher:sourceFiles>
      <peppher:sourceFile name="scale_opencl.c" starpu_opencl_program="scale_program"
                          cl_kernel="scale_kernel" cl_command_queue="scale_queue">
        <peppher:compilation>
          <peppher:compiler>
            <peppher:name>g++</peppher:name>
            <peppher:flags>$(CFLAGS)</peppher:flags>
          </peppher:compiler>
        </peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="scale_codelet.cl" kernel="scale_all">
        <peppher:compilation>
          <peppher:compiler>
            <peppher:name>NULL</peppher:name>
            <peppher:flags></peppher:flags>
          </peppher:compiler>
        </peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="scale"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="OpenCL"/>
  </peppher:implementation>
</peppher:component>
