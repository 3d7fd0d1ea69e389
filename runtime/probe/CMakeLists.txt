# What talks to the drivers without StarPU links this.
add_library(tutti_drivers INTERFACE)
if(TUTTI_HAS_CUDA)
    target_compile_definitions(tutti_drivers INTERFACE TUTTI_HAS_CUDA)
    target_link_libraries(tutti_drivers INTERFACE CUDA::cudart)
endif()
if(TUTTI_HAS_OPENCL)
    target_compile_definitions(tutti_drivers INTERFACE TUTTI_HAS_OPENCL CL_TARGET_OPENCL_VERSION=120)
    target_link_libraries(tutti_drivers INTERFACE OpenCL::OpenCL)
endif()

add_library(tutti_inventory STATIC inventory.cpp libraries.cpp)
set_target_properties(tutti_inventory PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(tutti_inventory PUBLIC tutti_choice PRIVATE tutti_drivers PkgConfig::HWLOC ${CMAKE_DL_LIBS})

add_library(tutti_measure STATIC measure/sampling.cpp)
target_include_directories(tutti_measure PUBLIC ..)
target_link_libraries(tutti_measure PUBLIC fmt::fmt)

add_subdirectory(cpu)
add_subdirectory(device)

add_library(tutti_survey STATIC program/apart.cpp program/keeping.cpp program/printing.cpp program/survey.cpp)
target_link_libraries(tutti_survey PUBLIC tutti_inventory tutti_measure PRIVATE tutti_cpu_benchmarks tutti_device_benchmarks)

add_executable(tutti-probe program/main.cpp)
target_link_libraries(tutti-probe PRIVATE tutti_survey)
set_target_properties(tutti-probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/tutti)
install(TARGETS tutti-probe RUNTIME DESTINATION libexec/tutti)
