find_package(OpenMP REQUIRED COMPONENTS CXX)

# Models, choice and planning are tested on simulated times.
add_executable(choice_test
    balance_test.cpp built_in_test.cpp choice_test.cpp context_test.cpp model_test.cpp online_test.cpp planner_test.cpp
    document_test.cpp
    roofline_test.cpp store_test.cpp strategy_test.cpp trace_file_test.cpp)
target_link_libraries(choice_test PRIVATE tutti_choice GTest::gtest_main rapidcheck nlohmann_json::nlohmann_json)
if(TARGET pipeline-simulation)
    target_sources(choice_test PRIVATE simulator_test.cpp)
    target_link_libraries(choice_test PRIVATE pipeline-simulation)
endif()

add_library(runtime_fixture OBJECT fixture.cpp sanitizer_options.cpp)
target_include_directories(runtime_fixture PUBLIC .)
target_link_libraries(runtime_fixture PUBLIC tutti tutti_drivers GTest::gmock)

add_executable(runtime_test
    kit.cpp emulation.cpp
    backlog_test.cpp call_test.cpp chaining_test.cpp constraint_test.cpp partition_test.cpp
    capacity_test.cpp container_test.cpp cuda_pointer_test.cpp device_limits_test.cpp
    explain_test.cpp failure_test.cpp launch_test.cpp learning_test.cpp order_test.cpp
    prepare_test.cpp random_program_test.cpp region_test.cpp reproducible_test.cpp
    scheduling_test.cpp scratch_test.cpp settings_test.cpp shortcut_test.cpp
    trace_test.cpp training_test.cpp)
target_link_libraries(runtime_test PRIVATE runtime_fixture Tutti::StarPU OpenMP::OpenMP_CXX GTest::gmock_main rapidcheck
    nlohmann_json::nlohmann_json)

# It stands in for a system call, so it is a program of its own.
add_executable(processors_test processors_test.cpp)
target_link_libraries(processors_test PRIVATE tutti_processors GTest::gtest_main)

foreach(program choice_test processors_test runtime_test)
    gtest_discover_tests(${program} TEST_PREFIX runtime. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        NO_PRETTY_VALUES PROPERTIES TIMEOUT 120 LABELS runtime)
endforeach()
