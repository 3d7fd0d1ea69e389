# The programs lie among the applications, so that a bundle carries them. scripts/endure runs the long forms.
tutti_add_components(endurance STATIC DESCRIPTORS components.xml)
add_executable(soak soak.cpp caller.cpp usage.cpp)
# Checking results takes most of a soak's time.
set_source_files_properties(caller.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_include_directories(soak PRIVATE ../runtime)
target_link_libraries(soak PRIVATE endurance fmt::fmt)
add_executable(learner learner.cpp)
target_link_libraries(learner PRIVATE endurance)
place_programs(endurance soak learner endurance-trainer)
list_for_lint(endurance variants)

add_library(faults MODULE faults.cpp)
set_target_properties(faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${Tutti_BINARY_DIR}/apps/endurance)
target_link_libraries(faults PRIVATE ${CMAKE_DL_LIBS})

add_test(NAME endurance.soak COMMAND soak --seconds 4 --longest 4096)
set_tests_properties(endurance.soak PROPERTIES TIMEOUT 300 ENVIRONMENT STARPU_OPENCL_ON_CPUS=1)

function(add_store_trial trial number)
    add_test(NAME endurance.${trial}
        COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/store_test.py ${Tutti_BINARY_DIR} ${trial} ${number})
    set_tests_properties(endurance.${trial} PROPERTIES TIMEOUT 300)
endfunction()
add_store_trial(kills 21)
add_store_trial(training_kills 4)
add_store_trial(sharing 2)
add_store_trial(full_disk 3)
