find_package(OpenMP REQUIRED COMPONENTS CXX)
add_library(pathology-samples STATIC samples.cpp)
target_link_libraries(pathology-samples PUBLIC tile-pipeline tile-png OpenMP::OpenMP_CXX)

add_executable(pathology_test ../library/main.cpp variants_test.cpp)
target_link_libraries(pathology_test PRIVATE pathology-samples GTest::gtest)
gtest_discover_tests(pathology_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
