add_executable(probe_cpu_test
    benchmarks_test.cpp chain_test.cpp kernels_test.cpp memory_test.cpp steps_test.cpp team_test.cpp)
target_link_libraries(probe_cpu_test PRIVATE tutti_cpu_benchmarks GTest::gmock_main)
gtest_discover_tests(probe_cpu_test TEST_PREFIX probe.cpu. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES PROPERTIES TIMEOUT 120 LABELS probe)
