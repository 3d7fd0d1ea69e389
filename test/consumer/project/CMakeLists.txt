cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(TUTTI_URL)
    include(FetchContent)
    FetchContent_Declare(Tutti GIT_REPOSITORY ${TUTTI_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Tutti)
else()
    find_package(Tutti 0.1 REQUIRED)
endif()

tutti_add_components(kernels BUDGET 1
    SOURCES saxpy.hpp saxpy_cpu.cpp saxpy_omp.cpp saxpy.cu saxpy_opencl.cpp saxpy.cl
    DESCRIPTORS offset.xml)
add_executable(app main.cpp plain_caller.cpp)
target_link_libraries(app PRIVATE kernels)

# Given after the call, and needed both to read the sources and to compile them.
target_include_directories(kernels PUBLIC . include)
target_compile_definitions(kernels PUBLIC REAL=float "GREETING=\"it's 1, $5\"")
target_compile_options(kernels PRIVATE -Wall -Wextra -Wpedantic -Werror)
set_source_files_properties(saxpy_omp.cpp PROPERTIES COMPILE_DEFINITIONS THREADED)
