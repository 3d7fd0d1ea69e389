<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="weigh_cuda">
    <peppher:sourceFiles>
      <peppher:sourceFile name="weigh_cuda.cu" type="include"/>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="weigh"/></peppher:providedInterfaces>
    <peppher:targetPlatform name="CUDA"/>
  </peppher:implementation>
</peppher:component>
