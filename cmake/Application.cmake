# Builds an application as a user would, with `tutti compose` and make, as part of this build.
#
#   tutti_application(NAME MAIN_XML [NO_TRAINER] [SOURCE_FOLDERS FOLDER...])
#
# NAME is the program that MAIN_XML links. The target app_NAME makes apps/NAME/NAME and apps/NAME/NAME-train.
# The C++ files in MAIN_XML's folder and in SOURCE_FOLDERS enter compile_commands.json, for editors and lint.
include_guard(GLOBAL)

set(TUTTI_CUDA_ARCH "" CACHE STRING "GPU to compile CUDA variants for, as in sm_90; empty for this machine's")

# Machine code for one kind of GPU, and PTX that the driver compiles for any other from Turing on.
function(tutti_cuda_code_flags result)
    set(architecture ${TUTTI_CUDA_ARCH})
    if(NOT architecture)
        execute_process(COMMAND nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader
            OUTPUT_VARIABLE capability ERROR_QUIET)
        if(capability MATCHES "^([0-9]+)\\.([0-9])")
            set(architecture sm_${CMAKE_MATCH_1}${CMAKE_MATCH_2})
        endif()
    endif()
    set(flags "-gencode arch=compute_75,code=compute_75")
    if(architecture MATCHES "^sm_([0-9]+[a-z]?)$")
        string(APPEND flags " -gencode arch=compute_${CMAKE_MATCH_1},code=${architecture}")
    elseif(architecture)
        message(FATAL_ERROR "TUTTI_CUDA_ARCH is '${architecture}'; expected a name such as sm_90")
    endif()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

function(tutti_application name main_xml)
    cmake_parse_arguments(PARSE_ARGV 2 app NO_TRAINER "" SOURCE_FOLDERS)
    cmake_path(ABSOLUTE_PATH main_xml)
    set(folder ${PROJECT_BINARY_DIR}/apps/${name})

    set(cxx_flags "-Wall -Wextra -Wpedantic -Wshadow")
    tutti_cuda_code_flags(nvcc_flags)
    string(APPEND nvcc_flags " -Xcompiler=-Wall,-Wextra")
    if(TUTTI_WERROR)
        string(APPEND cxx_flags " -Werror")
        string(APPEND nvcc_flags " -Werror=all-warnings")
    endif()
    set(goals all)
    if(NOT app_NO_TRAINER)
        list(APPEND goals ${name}-train)
    endif()

    # Only the first compose is ours: the makefile repeats it whenever a descriptor or a variant changes.
    add_custom_command(OUTPUT ${folder}/makefile VERBATIM
        COMMAND tutti_cli compose ${main_xml} -o ${folder}
        DEPENDS tutti_cli $<TARGET_NAME_IF_EXISTS:tutti-clang>
        COMMENT "Composing ${name}")
    find_program(TUTTI_MAKE NAMES gmake make REQUIRED)
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    list(JOIN CMAKE_CXX_COMPILER_LAUNCHER " " launcher)
    # With the terminal, applications take turns, and so each may use every core.
    add_custom_target(app_${name} ALL VERBATIM USES_TERMINAL
        COMMAND ${TUTTI_MAKE} --silent -C ${folder} -j${cores} ${goals}
                "CC=${launcher} ${CMAKE_C_COMPILER}" "CXX=${launcher} ${CMAKE_CXX_COMPILER}"
                "NVCC=${launcher} nvcc" "CXXFLAGS=${cxx_flags}" "NVCCFLAGS=${nvcc_flags}"
        DEPENDS ${folder}/makefile
        COMMENT "Building ${name}")
    add_dependencies(app_${name} tutti)

    cmake_path(GET main_xml PARENT_PATH source_folder)
    list(APPEND app_SOURCE_FOLDERS ${source_folder})
    list(TRANSFORM app_SOURCE_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_library(app_${name}_sources OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(app_${name}_sources PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
    target_include_directories(app_${name}_sources SYSTEM PRIVATE ${folder})
    target_link_libraries(app_${name}_sources PRIVATE Tutti::StarPU)
    target_compile_options(app_${name}_sources PRIVATE -fopenmp)
endfunction()
