include(${PROJECT_SOURCE_DIR}/cmake/Application.cmake)

set(example ${PROJECT_SOURCE_DIR}/examples/spmv)
add_executable(matrix_market_test matrix_market_test.cpp ${example}/matrix_market.cpp ${example}/sparse_matrix.cpp)
target_link_libraries(matrix_market_test PRIVATE GTest::gmock_main)
gtest_discover_tests(matrix_market_test DISCOVERY_MODE PRE_TEST)

# The library is tested as an application uses it: through its descriptors.
tutti_application(library_test main.xml NO_TRAINER SOURCE_FOLDERS ${PROJECT_SOURCE_DIR}/descriptors)
add_custom_command(TARGET app_library_test POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${PROJECT_BINARY_DIR}/apps/library_test/library_test
            ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_executable(library_test IMPORTED)
set_target_properties(library_test PROPERTIES IMPORTED_LOCATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/library_test)
gtest_discover_tests(library_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(TUTTI_EXAMPLES)
    add_test(NAME library.programs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs.sh $<TARGET_FILE:tutti_cli>)
endif()
