# The parsers, and no more of the project, compiled with coverage and sanitizers.

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-O1 -gline-tables-only -ffunction-sections -fdata-sections
    -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS TUTTI_VERSION="fuzzed")
# What no target reaches is dropped, along with its needs. A target that could start a program does not link.
add_link_options(-fsanitize=fuzzer,address,undefined
    LINKER:--gc-sections,-z,start-stop-gc,--wrap=posix_spawnp,--wrap=execv)

file(GLOB parsers CONFIGURE_DEPENDS ${root}tool/base/*.cpp ${root}tool/ir/*.cpp ${root}tool/pragma/*.cpp
    ${root}tool/xml/*.cpp ${root}runtime/perfmodel/*.cpp ${root}runtime/probe/description*.cpp)
set(validation commands expand members originals parameters requirements splitting templates validate)
list(TRANSFORM validation REPLACE ".+" ${root}tool/compose/\\0.cpp)
set(stores bundle collection layout)
list(TRANSFORM stores REPLACE ".+" ${root}tool/models/\\0.cpp)

# Coverage of these would only distract the fuzzer.
set_source_files_properties(growth.cpp mutation.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

add_library(fuzzed STATIC ${parsers} ${validation} ${stores} ${matrix_reader} ${root}runtime/support/files.cpp)
target_include_directories(fuzzed PUBLIC ${root}tool ${root}runtime ${root}runtime/include)
target_link_libraries(fuzzed PUBLIC fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)
