add_executable(report_test advice_test.cpp models_test.cpp trace_test.cpp)
target_link_libraries(report_test PRIVATE tutti_compiler GTest::gmock_main)
gtest_discover_tests(report_test TEST_PREFIX report. DISCOVERY_MODE PRE_TEST)

foreach(name browser command opencl)
    add_test(NAME report.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:tutti_cli>)
    set_tests_properties(report.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
