find_package(pugixml REQUIRED)
find_package(CLI11 REQUIRED)

# Programs need StarPU's headers and library, but not what only StarPU itself uses.
set(starpu_compile_flags ${STARPU_CFLAGS})
list(FILTER starpu_compile_flags INCLUDE REGEX "^-[ID][^\"]*$")
list(JOIN starpu_compile_flags "\n" starpu_compile_flags)
set(starpu_link_flags ${STARPU_LDFLAGS})
list(FILTER starpu_link_flags INCLUDE REGEX "^-(L|lstarpu|lpthread)")
list(TRANSFORM CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE implicit_link_flags)
list(REMOVE_ITEM starpu_link_flags ${implicit_link_flags})
list(JOIN starpu_link_flags "\n" starpu_link_flags)
configure_file(compose/starpu_build.cpp.in starpu_build.cpp @ONLY)

add_library(tutti_compiler STATIC
    base/diagnostics.cpp
    base/system.cpp
    base/text.cpp
    clang/included.cpp
    clang/questions.cpp
    clang/signatures.cpp
    cli/peppher_flags.cpp
    cli/subcommands.cpp
    compose/blocks.cpp
    compose/built_in.cpp
    compose/commands.cpp
    compose/drop.cpp
    compose/expand.cpp
    compose/identity.cpp
    compose/includes.cpp
    compose/names.cpp
    compose/narrow.cpp
    compose/parameters.cpp
    compose/requirements.cpp
    compose/templates.cpp
    compose/toolchain.cpp
    compose/units.cpp
    compose/validate.cpp
    emit/calls.cpp
    emit/destination.cpp
    emit/headers.cpp
    emit/makefile.cpp
    emit/models.cpp
    emit/rehearsals.cpp
    emit/spelling.cpp
    emit/tables.cpp
    emit/templates.cpp
    emit/trampolines.cpp
    ir/extent.cpp
    ir/platform.cpp
    ir/syntax.cpp
    ir/tokens.cpp
    models/bundle.cpp
    models/changes.cpp
    models/collection.cpp
    models/context.cpp
    models/layout.cpp
    models/listing.cpp
    models/losers.cpp
    models/matching.cpp
    models/predictions.cpp
    models/table.cpp
    xml/constraint_reader.cpp
    xml/descriptor.cpp
    xml/element.cpp
    xml/implementation_reader.cpp
    xml/interface_reader.cpp
    xml/loader.cpp
    xml/short_form.cpp
    xml/tunable_reader.cpp
    xml/vocabulary.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/starpu_build.cpp)
target_include_directories(tutti_compiler PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tutti_compiler PUBLIC TUTTI_VERSION="${PROJECT_VERSION}")
target_link_libraries(tutti_compiler PRIVATE tutti_choice fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)

add_executable(tutti_cli cli/main.cpp cli/models_command.cpp)
set_target_properties(tutti_cli PROPERTIES OUTPUT_NAME tutti)
target_link_libraries(tutti_cli PRIVATE tutti_compiler tutti_choice CLI11::CLI11)
install(TARGETS tutti_cli RUNTIME DESTINATION bin)

# Found by their files: Clang's CMake package fails unless every one of Clang's tools is installed too.
find_program(TUTTI_LLVM_CONFIG NAMES llvm-config-19 llvm-config)
if(TUTTI_LLVM_CONFIG)
    execute_process(COMMAND ${TUTTI_LLVM_CONFIG} --version --includedir --libdir --bindir
        OUTPUT_VARIABLE llvm_facts OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(REPLACE "\n" ";" llvm_facts "${llvm_facts}")
    list(POP_FRONT llvm_facts llvm_version llvm_includes llvm_libraries llvm_programs)
endif()
if(llvm_version MATCHES "^19\\." AND EXISTS ${llvm_includes}/clang/Tooling/Tooling.h)
    find_library(TUTTI_CLANG_LIBRARY clang-cpp PATHS ${llvm_libraries} NO_DEFAULT_PATH)
    find_library(TUTTI_LLVM_LIBRARY LLVM PATHS ${llvm_libraries} NO_DEFAULT_PATH)
endif()
if(NOT TUTTI_CLANG_LIBRARY OR NOT TUTTI_LLVM_LIBRARY)
    message(STATUS "Clang 19 not found: tutti will leave signatures to the compiler")
    return()
endif()

add_executable(tutti-clang clang/inspector.cpp clang/misuse.cpp clang/probe.cpp clang/value.cpp clang/writers.cpp)
target_include_directories(tutti-clang PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(tutti-clang PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/tutti)
target_include_directories(tutti-clang SYSTEM PRIVATE ${llvm_includes})
target_compile_definitions(tutti-clang PRIVATE
    TUTTI_CLANG_DRIVER="${llvm_programs}/clang" TUTTI_CLANG_RESOURCES="${llvm_libraries}/clang/19")
target_link_libraries(tutti-clang PRIVATE ${TUTTI_CLANG_LIBRARY} ${TUTTI_LLVM_LIBRARY})
install(TARGETS tutti-clang RUNTIME DESTINATION libexec/tutti)
