# For this project's own examples, benchmarks and tests, which use tutti_add_components as anyone's would.

set(TUTTI_CUDA_ARCH "" CACHE STRING "GPU to compile CUDA variants for, as in sm_90; empty for this machine's")

# Machine code for one kind of GPU, and PTX that the driver compiles for any other from Turing on.
set(architecture ${TUTTI_CUDA_ARCH})
if(NOT architecture)
    execute_process(COMMAND nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE capability ERROR_QUIET)
    if(capability MATCHES "^([0-9]+)\\.([0-9])")
        set(architecture sm_${CMAKE_MATCH_1}${CMAKE_MATCH_2})
    endif()
endif()
set(CMAKE_CUDA_ARCHITECTURES 75-virtual)
if(architecture MATCHES "^sm_([0-9]+[a-z]?)$")
    list(APPEND CMAKE_CUDA_ARCHITECTURES ${CMAKE_MATCH_1}-real)
elseif(architecture)
    message(FATAL_ERROR "TUTTI_CUDA_ARCH is '${architecture}'; expected a name such as sm_90")
endif()
set(CMAKE_CUDA_FLAGS "-Xcompiler=-Wall,-Wextra")
if(TUTTI_WERROR)
    string(APPEND CMAKE_CUDA_FLAGS " -Werror=all-warnings")
endif()

# Puts programs into apps/FOLDER/, and builds them by default, as trainers otherwise are not.
function(place_programs folder)
    set_target_properties(${ARGN} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tutti_BINARY_DIR}/apps/${folder} EXCLUDE_FROM_ALL OFF)
endfunction()

# Enters C++ files that only descriptors name into compile_commands.json, for editors and lint.
function(list_for_lint target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_library(${target}-lint OBJECT EXCLUDE_FROM_ALL ${sources})
    get_target_property(folder ${target} BINARY_DIR)
    target_include_directories(${target}-lint SYSTEM PRIVATE ${folder}/${target}.tutti)
    target_link_libraries(${target}-lint PRIVATE Tutti::tutti Tutti::StarPU)
    target_compile_options(${target}-lint PRIVATE -fopenmp)
endfunction()
