<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1"
                   xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                   xsi:schemaLocation="http://www.peppher.eu/ComponentMetaData0.1 ComponentMetaData.xsd">
  <peppher:implementation name="scale_cuda">
    <peppher:sourceFiles>
      <peppher:sourceFile name="scale_cuda.cu">
        <peppher:compilation>
          <peppher:compiler>
            <peppher:name>nvcc</peppher:name>
            <peppher:flags>-O3</peppher:flags>
          </peppher:compiler>
        </peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="scale"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CUDA"/>
  </peppher:implementation>
</peppher:component>
