<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="axpy_cuda">
    <peppher:sourceFiles>
      <peppher:sourceFile name="axpy_cuda.cu" type="template"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="axpy"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CUDA"/>
  </peppher:implementation>
</peppher:component>
