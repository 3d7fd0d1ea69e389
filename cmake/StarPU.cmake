# Finds StarPU, and the toolkits that this build of it drives. Name another build in CMAKE_PREFIX_PATH.
# Sets the target Tutti::StarPU, STARPU_* as pkg-config gives them, TUTTI_HAS_CUDA and TUTTI_HAS_OPENCL.

find_package(PkgConfig REQUIRED)
pkg_search_module(STARPU REQUIRED IMPORTED_TARGET GLOBAL starpu-1.4 starpu-1.3>=1.3.10)
add_library(tutti_starpu INTERFACE)
add_library(Tutti::StarPU ALIAS tutti_starpu)
target_link_libraries(tutti_starpu INTERFACE PkgConfig::STARPU)

find_file(STARPU_CONFIG_HEADER starpu_config.h HINTS ${STARPU_INCLUDE_DIRS} REQUIRED)
foreach(backend CUDA OPENCL)
    file(STRINGS ${STARPU_CONFIG_HEADER} enabled REGEX "^#define STARPU_USE_${backend} ")
    if(enabled)
        set(TUTTI_HAS_${backend} ON)
    else()
        set(TUTTI_HAS_${backend} OFF)
    endif()
endforeach()

if(TUTTI_HAS_CUDA)
    find_package(CUDAToolkit REQUIRED)
    target_link_libraries(tutti_starpu INTERFACE CUDA::cudart)
endif()
if(TUTTI_HAS_OPENCL)
    find_package(OpenCL REQUIRED)
    target_link_libraries(tutti_starpu INTERFACE OpenCL::OpenCL)
    target_compile_definitions(tutti_starpu INTERFACE CL_TARGET_OPENCL_VERSION=120)
endif()
message(STATUS "StarPU ${STARPU_VERSION}: CUDA ${TUTTI_HAS_CUDA}, OpenCL ${TUTTI_HAS_OPENCL}")
