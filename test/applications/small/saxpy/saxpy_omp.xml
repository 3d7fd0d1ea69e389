<component>
  <implementation name="saxpy_omp">
    <sourceFiles>
      <sourceFile name="saxpy_omp.c"/>
    </sourceFiles>
    <targetPlatform name="OpenMP"/>
  </implementation>
</component>
