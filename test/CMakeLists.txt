find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Test programs stay out of bin/, which holds what users run.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# The library's variants are tested as they are optimised.
add_subdirectory(library)

# Optimising the other tests would take longer than running them.
add_compile_options(-O0)

add_subdirectory(runtime)
add_subdirectory(probe)
add_subdirectory(splitting)
add_subdirectory(endurance)
add_subdirectory(tool)
add_subdirectory(fuzz)
add_subdirectory(report)
add_subdirectory(applications)
add_subdirectory(authoring)
if(TARGET nuclei)
    add_subdirectory(pathology)
endif()
