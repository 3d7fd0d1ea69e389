find_package(OpenMP REQUIRED COMPONENTS CXX)

# Models, choice and planning are tested on simulated times.
add_executable(choice_test
    built_in_test.cpp choice_test.cpp context_test.cpp model_test.cpp online_test.cpp planner_test.cpp
    roofline_test.cpp store_test.cpp)
target_link_libraries(choice_test PRIVATE tutti_choice GTest::gtest_main)

add_executable(runtime_test
    kit.cpp emulation.cpp sanitizer_options.cpp
    backlog_test.cpp call_test.cpp chaining_test.cpp constraint_test.cpp partition_test.cpp
    capacity_test.cpp container_test.cpp cuda_pointer_test.cpp failure_test.cpp launch_test.cpp learning_test.cpp order_test.cpp
    prepare_test.cpp random_program_test.cpp region_test.cpp reproducible_test.cpp
    scratch_test.cpp settings_test.cpp shortcut_test.cpp
    training_test.cpp)
target_link_libraries(runtime_test PRIVATE tutti Tutti::StarPU OpenMP::OpenMP_CXX GTest::gmock_main rapidcheck)
foreach(backend CUDA OPENCL)
    target_compile_definitions(runtime_test PRIVATE $<$<BOOL:${TUTTI_HAS_${backend}}>:TUTTI_HAS_${backend}>)
endforeach()

foreach(program choice_test runtime_test)
    gtest_discover_tests(${program} TEST_PREFIX runtime. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        NO_PRETTY_VALUES PROPERTIES TIMEOUT 120 LABELS runtime)
endforeach()
