<component>
  <implementation name="work_openmp">
    <sourceFiles><sourceFile name="work.cpp"/></sourceFiles>
    <targetPlatform name="OpenMP"/>
  </implementation>
</component>
