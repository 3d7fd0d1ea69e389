# Like those in applications/, but all need tutti-clang, which a bundle lacks.
if(NOT TARGET tutti-clang)
    return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS *.sh ../consumer/*.sh)
foreach(script ${scripts})
    cmake_path(GET script STEM name)
    cmake_path(GET script PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    add_test(NAME ${group}.${name} COMMAND ${script} $<TARGET_FILE:tutti_cli>)
    set_tests_properties(${group}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
set_tests_properties(consumer.fetch_content PROPERTIES TIMEOUT 1800)
