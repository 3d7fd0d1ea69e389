<?xml version="1.0" encoding="UTF-8"?>
<peppher:component xmlns:peppher="http://www.peppher.eu/ComponentMetaData0.1">
  <peppher:implementation name="main">
    <peppher:sourceFiles>
      <peppher:sourceFile>
        <peppher:compilation><peppher:compiler type="link">
          <peppher:flags>-lgtest -pthread</peppher:flags><peppher:output>library_test</peppher:output>
        </peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="main.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20 -O1</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="gemm_test.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20 -O1</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="histogram_test.cpp" flags="-std=c++20 -O1"/>
      <peppher:sourceFile name="reduce_test.cpp" flags="-std=c++20 -O1"/>
      <peppher:sourceFile name="reproducible_test.cpp" flags="-std=c++20 -O1"/>
      <peppher:sourceFile name="sort_test.cpp" flags="-std=c++20 -O1"/>
      <peppher:sourceFile name="split_test.cpp" flags="-std=c++20 -O1"/>
      <peppher:sourceFile name="stencil_test.cpp" flags="-std=c++20 -O1"/>
      <peppher:sourceFile name="ode_test.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20 -O1</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="spmv_test.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20 -O1</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="../../examples/spmv/matrix_market.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20 -O1</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
      <peppher:sourceFile name="../../examples/spmv/sparse_matrix.cpp">
        <peppher:compilation><peppher:compiler><peppher:flags>-std=c++20 -O1</peppher:flags></peppher:compiler></peppher:compilation>
      </peppher:sourceFile>
    </peppher:sourceFiles>
    <peppher:providedInterfaces><peppher:providedInterface name="main"/></peppher:providedInterfaces>
    <peppher:requiredInterfaces>
      <peppher:requiredInterface name="gemm" xmlFile="../../descriptors/gemm.xml"/>
      <peppher:requiredInterface name="spmv" xmlFile="../../descriptors/spmv.xml"/>
      <peppher:requiredInterface name="histogram" xmlFile="../../descriptors/histogram.xml"/>
      <peppher:requiredInterface name="reduce" xmlFile="../../descriptors/reduce.xml"/>
      <peppher:requiredInterface name="sort" xmlFile="../../descriptors/sort.xml"/>
      <peppher:requiredInterface name="stencil" xmlFile="../../descriptors/stencil.xml"/>
      <peppher:requiredInterface name="ode_advect" xmlFile="../../examples/ode/components/ode_advect.xml"/>
      <peppher:requiredInterface name="ode_diffuse" xmlFile="../../examples/ode/components/ode_diffuse.xml"/>
      <peppher:requiredInterface name="ode_stage" xmlFile="../../examples/ode/components/ode_stage.xml"/>
      <peppher:requiredInterface name="ode_advance" xmlFile="../../examples/ode/components/ode_advance.xml"/>
      <peppher:requiredInterface name="ode_error" xmlFile="../../examples/ode/components/ode_error.xml"/>
      <peppher:requiredInterface name="ode_scale" xmlFile="../../examples/ode/components/ode_scale.xml"/>
      <peppher:requiredInterface name="ode_norm" xmlFile="../../examples/ode/components/ode_norm.xml"/>
      <peppher:requiredInterface name="ode_copy" xmlFile="../../examples/ode/components/ode_copy.xml"/>
    </peppher:requiredInterfaces>
    <peppher:targetPlatform name="CPU"/>
  </peppher:implementation>
</peppher:component>
