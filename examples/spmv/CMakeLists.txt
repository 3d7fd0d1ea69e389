cmake_minimum_required(VERSION 3.22)
project(spmv LANGUAGES CXX)
find_package(Tutti REQUIRED)

add_executable(spmv main.cpp matrix_market.cpp row_product.cpp sparse_matrix.cpp)
target_compile_features(spmv PRIVATE cxx_std_20)
tutti_add_components(spmv DESCRIPTORS spmv.xml)  # from the installed library
