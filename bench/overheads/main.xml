<component>
  <implementation name="main">
    <sourceFiles>
      <sourceFile><compilation><compiler type="link" output="overheads"/></compilation></sourceFile>
      <sourceFile name="main.cpp"><compilation><compiler flags="-std=c++20"/></compilation></sourceFile>
      <sourceFile name="calls.cpp"><compilation><compiler flags="-std=c++20"/></compilation></sourceFile>
      <sourceFile name="openmp.cpp"><compilation><compiler flags="-std=c++20 -fopenmp"/></compilation></sourceFile>
      <sourceFile name="memory.cpp"><compilation><compiler flags="-std=c++20"/></compilation></sourceFile>
      <sourceFile name="observing.cpp"><compilation><compiler flags="-std=c++20"/></compilation></sourceFile>
      <sourceFile name="ode.cpp"><compilation><compiler flags="-std=c++20"/></compilation></sourceFile>
    </sourceFiles>
    <requiredInterfaces>
      <requiredInterface name="touch" xmlFile="touch.xml"/>
      <requiredInterface name="work" xmlFile="work.xml"/>
      <requiredInterface name="ode_advect" xmlFile="../../examples/ode/components/ode_advect.xml"/>
      <requiredInterface name="ode_diffuse" xmlFile="../../examples/ode/components/ode_diffuse.xml"/>
      <requiredInterface name="ode_stage" xmlFile="../../examples/ode/components/ode_stage.xml"/>
      <requiredInterface name="ode_advance" xmlFile="../../examples/ode/components/ode_advance.xml"/>
      <requiredInterface name="ode_error" xmlFile="../../examples/ode/components/ode_error.xml"/>
      <requiredInterface name="ode_scale" xmlFile="../../examples/ode/components/ode_scale.xml"/>
      <requiredInterface name="ode_norm" xmlFile="../../examples/ode/components/ode_norm.xml"/>
      <requiredInterface name="ode_copy" xmlFile="../../examples/ode/components/ode_copy.xml"/>
    </requiredInterfaces>
  </implementation>
</component>
