<component>
  <implementation name="main">
    <sourceFiles>
      <sourceFile><compilation><compiler type="link" output="ode"/></compilation></sourceFile>
      <sourceFile name="main.cpp"><compilation><compiler flags="-std=c++20"/></compilation></sourceFile>
    </sourceFiles>
    <requiredInterfaces>
      <requiredInterface name="ode_advect" xmlFile="components/ode_advect.xml"/>
      <requiredInterface name="ode_diffuse" xmlFile="components/ode_diffuse.xml"/>
      <requiredInterface name="ode_stage" xmlFile="components/ode_stage.xml"/>
      <requiredInterface name="ode_advance" xmlFile="components/ode_advance.xml"/>
      <requiredInterface name="ode_error" xmlFile="components/ode_error.xml"/>
      <requiredInterface name="ode_scale" xmlFile="components/ode_scale.xml"/>
      <requiredInterface name="ode_norm" xmlFile="components/ode_norm.xml"/>
      <requiredInterface name="ode_copy" xmlFile="components/ode_copy.xml"/>
    </requiredInterfaces>
  </implementation>
</component>
