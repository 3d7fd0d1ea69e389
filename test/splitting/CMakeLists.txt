# Through real glue, since the tables and the runtime must agree on every shape.
add_executable(splitting_test choosing_test.cpp property_test.cpp)
tutti_add_components(splitting_test DESCRIPTORS components.xml)
target_link_libraries(splitting_test PRIVATE runtime_fixture GTest::gmock_main rapidcheck)
list_for_lint(splitting_test .)
target_link_libraries(splitting_test-lint PRIVATE runtime_fixture)
gtest_discover_tests(splitting_test TEST_PREFIX splitting. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES PROPERTIES TIMEOUT 200)
