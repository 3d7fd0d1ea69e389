cmake_minimum_required(VERSION 3.22)
project(bfs LANGUAGES CXX)
find_package(Tutti REQUIRED)

tutti_add_components(frontier SOURCES frontier.hpp frontier.cpp frontier.cu inputs.cpp graph.cpp)
target_include_directories(frontier PUBLIC .)
add_executable(bfs main.cpp search.cpp)
target_link_libraries(bfs PRIVATE frontier)

# The same program after `tutti rewrite`. In a project of your own, run that once and keep the result.
add_custom_command(OUTPUT rewritten.cpp VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/search.cpp rewritten.cpp
    COMMAND Tutti::cli rewrite rewritten.cpp --in-place "--flags=-I'${PROJECT_SOURCE_DIR}'"
    DEPENDS ${PROJECT_SOURCE_DIR}/search.cpp frontier)
add_executable(bfs-rewritten main.cpp ${PROJECT_BINARY_DIR}/rewritten.cpp)
target_link_libraries(bfs-rewritten PRIVATE frontier)
