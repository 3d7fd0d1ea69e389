cmake_minimum_required(VERSION 3.22)
project(hotspot LANGUAGES C)
find_package(Tutti REQUIRED)

tutti_add_components(heat SOURCES step.h step.c step.cu)
target_include_directories(heat PUBLIC .)
add_executable(hotspot main.c chip.c simulate.c)
target_link_libraries(hotspot PRIVATE heat)

# The same program after `tutti rewrite`. In a project of your own, run that once and keep the result.
add_custom_command(OUTPUT rewritten.c VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/simulate.c rewritten.c
    COMMAND Tutti::cli rewrite rewritten.c --in-place "--flags=-I'${PROJECT_SOURCE_DIR}'"
    DEPENDS ${PROJECT_SOURCE_DIR}/simulate.c heat)
add_library(rewritten-simulation STATIC chip.c ${PROJECT_BINARY_DIR}/rewritten.c)
target_link_libraries(rewritten-simulation PUBLIC heat)
add_executable(hotspot-rewritten main.c)
target_link_libraries(hotspot-rewritten PRIVATE rewritten-simulation)
