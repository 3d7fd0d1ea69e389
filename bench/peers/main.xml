<component>
  <!-- Under the StarPU baseline, kept.cpp answers what the variants ask of Tutti. -->
  <implementation name="main" output="peers" flags="-std=c++20 -fopenmp"
                  link="-fopenmp -Wl,--wrap=tutti_cuda_stream,--wrap=tutti_keep,--wrap=tutti_prepared,--wrap=tutti_scratch">
    <sourceFile name="main.cpp"/>
    <sourceFile name="jobs.cpp"/>
    <sourceFile name="contest.cpp"/>
    <sourceFile name="report.cpp"/>
    <sourceFile name="tutti_side.cpp"/>
    <sourceFile name="starpu_side.cpp"/>
    <sourceFile name="../baseline/crew.cpp"/>
    <sourceFile name="codelets.cpp"/>
    <sourceFile name="../baseline/tuned_codelet.cpp"/>
    <sourceFile name="../baseline/kept.cpp"/>
    <sourceFile name="../problems/shapes.cpp"/>
    <sourceFile name="../problems/pantry.cpp"/>
    <sourceFile name="../../examples/spmv/matrix_market.cpp"/>
    <sourceFile name="../../examples/spmv/sparse_matrix.cpp"/>
    <requiredInterface name="gemm" xmlFile="../../descriptors/gemm.xml"/>
    <requiredInterface name="spmv" xmlFile="../../descriptors/spmv.xml"/>
    <requiredInterface name="sort" xmlFile="../../descriptors/sort.xml"/>
    <requiredInterface name="stencil" xmlFile="../../descriptors/stencil.xml"/>
    <requiredInterface name="reduce" xmlFile="../../descriptors/reduce.xml"/>
    <requiredInterface name="histogram" xmlFile="../../descriptors/histogram.xml"/>
    <requiredInterface name="ode_advect" xmlFile="../../examples/ode/components/ode_advect.xml"/>
    <requiredInterface name="ode_diffuse" xmlFile="../../examples/ode/components/ode_diffuse.xml"/>
    <requiredInterface name="ode_stage" xmlFile="../../examples/ode/components/ode_stage.xml"/>
    <requiredInterface name="ode_advance" xmlFile="../../examples/ode/components/ode_advance.xml"/>
    <requiredInterface name="ode_error" xmlFile="../../examples/ode/components/ode_error.xml"/>
    <requiredInterface name="ode_scale" xmlFile="../../examples/ode/components/ode_scale.xml"/>
    <requiredInterface name="ode_norm" xmlFile="../../examples/ode/components/ode_norm.xml"/>
    <requiredInterface name="ode_copy" xmlFile="../../examples/ode/components/ode_copy.xml"/>
    <requiredInterface name="place" xmlFile="../problems/place.xml"/>
    <requiredInterface name="forget" xmlFile="../problems/place.xml"/>
  </implementation>
</component>
