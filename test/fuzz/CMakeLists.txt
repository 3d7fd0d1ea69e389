# Within the project, each target gets a plain main, and is run on its seeds as a test.
# scripts/fuzz configures this folder by itself, with Clang, for libFuzzer.
cmake_minimum_required(VERSION 3.22)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(targets descriptors expressions matrices models pragmas)
set(matrix_reader ${root}examples/spmv/matrix_market.cpp ${root}examples/spmv/sparse_matrix.cpp)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(TuttiFuzzers LANGUAGES CXX)
    include(instrumented.cmake)
    target_sources(fuzzed INTERFACE $<TARGET_OBJECTS:fuzzer_hooks>)
else()
    add_library(fuzzed STATIC replay.cpp ${matrix_reader})
    target_link_libraries(fuzzed PUBLIC tutti_compiler)
    foreach(target ${targets})
        add_test(NAME fuzz.${target} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/replay.sh ${target} $<TARGET_FILE:fuzz_${target}>)
    endforeach()
endif()

add_library(fuzzer_hooks OBJECT growth.cpp mutation.cpp)
foreach(target ${targets})
    add_executable(fuzz_${target} ${target}.cpp)
    target_link_libraries(fuzz_${target} PRIVATE fuzzed)
endforeach()
