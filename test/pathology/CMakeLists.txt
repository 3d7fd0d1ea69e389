add_library(pathology-samples STATIC samples.cpp)
target_link_libraries(pathology-samples PUBLIC tile-pipeline tile-png OpenMP::OpenMP_CXX)

add_executable(pathology_test ../library/main.cpp variants_test.cpp)
target_link_libraries(pathology_test PRIVATE pathology-samples GTest::gtest)
gtest_discover_tests(pathology_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# A program of its own, since linking MPI changes what the runtime does.
add_executable(hands_test hands_test.cpp ${PROJECT_SOURCE_DIR}/examples/pathology/hands.cpp)
target_include_directories(hands_test PRIVATE ${PROJECT_SOURCE_DIR}/examples/pathology)
target_link_libraries(hands_test PRIVATE GTest::gtest_main)
gtest_discover_tests(hands_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# Not in tests/, which holds only GoogleTest programs.
add_executable(pathology-dump dump.cpp)
target_link_libraries(pathology-dump PRIVATE pathology-samples)
set_target_properties(pathology-dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

function(add_python_tests program script)
    foreach(case ${ARGN})
        add_test(NAME pathology.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python_test.sh
            $<TARGET_FILE:tutti_cli> $<TARGET_FILE:${program}> ${script} ${case})
        set_tests_properties(pathology.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
    endforeach()
endfunction()

add_python_tests(pathology-dump reference_test.py
    Operations.test_made_up_images Operations.test_skin_tile Operations.test_finer_tile)
if(TARGET pathology)
    add_python_tests(pathology program_test.py Tiling Input RealSlide)
    if(MPI_CXX_FOUND)
        add_python_tests(pathology program_test.py Ranks)
    endif()
endif()

add_test(NAME pathology.benchmark COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/../library/pipeline.sh $<TARGET_FILE:tutti_cli>)
set_tests_properties(pathology.benchmark PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
