set(example ${PROJECT_SOURCE_DIR}/examples/spmv)
add_executable(matrix_market_test matrix_market_test.cpp ${example}/matrix_market.cpp ${example}/sparse_matrix.cpp)
target_compile_options(matrix_market_test PRIVATE -O0)
target_link_libraries(matrix_market_test PRIVATE GTest::gmock_main)
gtest_discover_tests(matrix_market_test DISCOVERY_MODE PRE_TEST)

# The library is tested as an application uses it: through its descriptors.
add_executable(library_test)
tutti_add_components(library_test DESCRIPTORS main.xml)
list_for_lint(library_test . ${PROJECT_SOURCE_DIR}/descriptors)
gtest_discover_tests(library_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(TUTTI_EXAMPLES)
    add_test(NAME library.programs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs.sh $<TARGET_FILE:tutti_cli>)
    add_test(NAME library.spmv_ranks COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/spmv_ranks.sh $<TARGET_FILE:tutti_cli>)
    set_tests_properties(library.spmv_ranks PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(TARGET tracing)
    add_executable(rays_test main.cpp rays_test.cpp)
    target_compile_options(rays_test PRIVATE -O0)
    target_link_libraries(rays_test PRIVATE tracing GTest::gtest)
    gtest_discover_tests(rays_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
    add_test(NAME library.splitting COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/splitting.sh $<TARGET_FILE:tutti_cli>)
    set_tests_properties(library.splitting PROPERTIES SKIP_RETURN_CODE 77)
endif()
