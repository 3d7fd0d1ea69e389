# Run by CPack. A .deb can depend only on a StarPU that is a package itself.
execute_process(COMMAND dpkg-query --search "${CPACK_TUTTI_STARPU_HEADER}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(CPACK_GENERATOR STREQUAL "DEB" AND NOT status EQUAL 0)
    message(FATAL_ERROR "This build's StarPU (${CPACK_TUTTI_STARPU_HEADER}) belongs to no package, so a .deb would "
                        "not run elsewhere; build on libstarpu-dev, or use cmake --install")
endif()
