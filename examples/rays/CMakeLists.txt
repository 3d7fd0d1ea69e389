cmake_minimum_required(VERSION 3.22)
project(rays LANGUAGES CXX)
find_package(Tutti REQUIRED)

tutti_add_components(tracing SOURCES trace.hpp trace.cpp trace.cu trace.cl inputs.cpp scene.cpp)
target_include_directories(tracing PUBLIC .)
target_compile_features(tracing PUBLIC cxx_std_17)
add_executable(rays main.cpp)
target_link_libraries(rays PRIVATE tracing)
