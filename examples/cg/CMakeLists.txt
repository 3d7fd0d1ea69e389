cmake_minimum_required(VERSION 3.22)
project(cg LANGUAGES CXX)
find_package(Tutti REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)

# The variants make no MPI call, and so are built without it.
tutti_add_components(cg-steps SOURCES steps.hpp steps.cpp steps_openmp.cpp steps.cu inputs.cpp)
target_include_directories(cg-steps PUBLIC .)
target_compile_features(cg-steps PUBLIC cxx_std_20)
add_library(cg-solver STATIC solver.cpp halo.cpp system.cpp ../spmv/matrix_market.cpp ../spmv/sparse_matrix.cpp)
target_link_libraries(cg-solver PUBLIC cg-steps MPI::MPI_CXX)
add_executable(cg main.cpp)
target_link_libraries(cg PRIVATE cg-solver)
