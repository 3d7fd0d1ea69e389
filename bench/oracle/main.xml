<component>
  <implementation name="main" output="oracle" flags="-std=c++20 -fopenmp" link="-fopenmp"
                  source="main.cpp, contest.cpp, run.cpp, tiny.cpp, trained.cpp, untrained.cpp,
                          ../problems/pantry.cpp, ../problems/shapes.cpp,
                          ../../examples/spmv/matrix_market.cpp, ../../examples/spmv/sparse_matrix.cpp">
    <requiredInterface name="gemm" xmlFile="../../descriptors/gemm.xml"/>
    <requiredInterface name="spmv" xmlFile="../../descriptors/spmv.xml"/>
    <requiredInterface name="sort" xmlFile="../../descriptors/sort.xml"/>
    <requiredInterface name="stencil" xmlFile="../../descriptors/stencil.xml"/>
    <requiredInterface name="reduce" xmlFile="../../descriptors/reduce.xml"/>
    <requiredInterface name="histogram" xmlFile="../../descriptors/histogram.xml"/>
    <requiredInterface name="place" xmlFile="../problems/place.xml"/>
  </implementation>
</component>
