# Each script takes the path of `tutti` and nothing else, so that it also runs from a bundle.
file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script ${scripts})
    cmake_path(GET script STEM name)
    add_test(NAME applications.${name} COMMAND ${script} $<TARGET_FILE:tutti_cli>)
    set_tests_properties(applications.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
