add_subdirectory(cpu)
add_subdirectory(device)

add_executable(probe_test apart_test.cpp description_test.cpp)
target_link_libraries(probe_test PRIVATE tutti_survey GTest::gmock_main)
gtest_discover_tests(probe_test TEST_PREFIX probe. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120 LABELS probe)
