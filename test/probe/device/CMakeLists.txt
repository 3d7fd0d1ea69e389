add_executable(probe_device_test benchmark_test.cpp fit_test.cpp)
target_link_libraries(probe_device_test PRIVATE tutti_device_benchmarks GTest::gmock_main)
gtest_discover_tests(probe_device_test TEST_PREFIX probe. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES PROPERTIES TIMEOUT 120 LABELS probe)
