<component>
  <implementation name="main" source="own_mpi.cpp" compiler="mpicxx" flags="-std=c++17 -O0 -DOMPI_SKIP_MPICXX"/>
</component>
