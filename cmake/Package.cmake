# What lets other projects use Tutti: the CMake package, the pkg-config file and the .deb.
# The first two are in the build tree as well, so that it can serve as a prefix.
include(CMakePackageConfigHelpers)

set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/Tutti)
set(starpu_include_folders ${STARPU_INCLUDE_DIRS} ${CUDAToolkit_INCLUDE_DIRS})
configure_file(cmake/TuttiConfig.cmake.in ${package_folder}/TuttiConfig.cmake @ONLY)
configure_file(cmake/TuttiComponents.cmake ${package_folder}/TuttiComponents.cmake COPYONLY)
write_basic_package_version_file(${package_folder}/TuttiConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/tutti.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/tutti.pc @ONLY)
install(DIRECTORY ${package_folder} DESTINATION lib/cmake)
install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/tutti.pc DESTINATION lib/pkgconfig)

# For a project that has Tutti as a subfolder, as FetchContent does.
set(Tutti_DIR ${package_folder} CACHE PATH "The folder of Tutti's CMake package" FORCE)
set_property(GLOBAL PROPERTY TUTTI_DESCRIPTORS ${PROJECT_SOURCE_DIR}/descriptors)
include(cmake/TuttiComponents.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tutti)
set(CPACK_PACKAGE_CONTACT "The Tutti project")
set(CPACK_PACKAGE_DESCRIPTION "Write a function several ways (sequential, OpenMP, CUDA, OpenCL) and call it by one name.
Tutti generates the glue, learns how long each way takes, and runs each call the way that finishes first.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Besides the libraries that it links: what composed programs are built with, and Clang's own headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, make (>= 4.2), binutils, libstarpu-dev, ocl-icd-opencl-dev")
if(TARGET tutti-clang)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libclang-common-19-dev, libomp-19-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.22), libopenblas-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pocl-opencl-icd | opencl-icd, bash-completion")
set(CPACK_TUTTI_STARPU_HEADER ${STARPU_CONFIG_HEADER})
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/CheckPackage.cmake)
include(CPack)
