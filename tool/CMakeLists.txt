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

file(READ report/page.css report_style)
file(READ report/timeline.js report_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.css report/timeline.js)
configure_file(report/assets.cpp.in report_assets.cpp @ONLY)

add_library(tutti_compiler STATIC
    base/diagnostics.cpp
    base/system.cpp
    base/text.cpp
    cli/authoring.cpp
    cli/cmake_builds.cpp
    cli/peppher_flags.cpp
    cli/reporting.cpp
    cli/subcommands.cpp
    cli/translation.cpp
    compose/blocks.cpp
    compose/commands.cpp
    compose/drop.cpp
    compose/expand.cpp
    compose/identity.cpp
    compose/includes.cpp
    compose/link.cpp
    compose/members.cpp
    compose/names.cpp
    compose/narrow.cpp
    compose/originals.cpp
    compose/parameters.cpp
    compose/platform.cpp
    compose/requirements.cpp
    compose/shared_kernels.cpp
    compose/splitting.cpp
    compose/templates.cpp
    compose/toolchain.cpp
    compose/tuning.cpp
    compose/units.cpp
    compose/validate.cpp
    emit/calls.cpp
    emit/definitions.cpp
    emit/destination.cpp
    emit/headers.cpp
    emit/library.cpp
    emit/makefile.cpp
    emit/members.cpp
    emit/models.cpp
    emit/rehearsals.cpp
    emit/spelling.cpp
    emit/splits.cpp
    emit/tables.cpp
    emit/templates.cpp
    emit/trampolines.cpp
    emit/units.cpp
    fortran/build.cpp
    fortran/module.cpp
    fortran/procedures.cpp
    fortran/runtime_module.cpp
    fortran/shims.cpp
    gather/attach.cpp
    gather/build_flags.cpp
    gather/database.cpp
    gather/gather.cpp
    gather/scan.cpp
    inspect/exchange.cpp
    inspect/included.cpp
    inspect/layouts.cpp
    inspect/questions.cpp
    inspect/signatures.cpp
    ir/extent.cpp
    ir/kernels.cpp
    ir/members.cpp
    ir/phrases.cpp
    ir/platform.cpp
    ir/syntax.cpp
    ir/tokens.cpp
    models/built_in.cpp
    models/bundle.cpp
    models/changes.cpp
    models/collection.cpp
    models/context.cpp
    models/layout.cpp
    models/listing.cpp
    models/losers.cpp
    models/matching.cpp
    models/predictions.cpp
    models/shares.cpp
    models/table.cpp
    opencl/launches.cpp
    pragma/annotations.cpp
    pragma/clauses.cpp
    pragma/interface_clauses.cpp
    pragma/kernel_annotations.cpp
    pragma/lines.cpp
    pragma/outline.cpp
    pragma/variant_clauses.cpp
    report/advice.cpp
    report/axes.cpp
    report/component_view.cpp
    report/curves.cpp
    report/curves_view.cpp
    report/events.cpp
    report/html.cpp
    report/learnt.cpp
    report/losers.cpp
    report/machine.cpp
    report/machine_view.cpp
    report/page.cpp
    report/palette.cpp
    report/plot.cpp
    report/timeline.cpp
    report/timeline_view.cpp
    report/trace.cpp
    report/trace_text.cpp
    report/usage.cpp
    report/winners.cpp
    rewrite/editing.cpp
    rewrite/proposals.cpp
    scaffold/stubs.cpp
    xml/constraint_reader.cpp
    xml/descriptor.cpp
    xml/element.cpp
    xml/implementation_reader.cpp
    xml/interface_reader.cpp
    xml/loader.cpp
    xml/short_form.cpp
    xml/tunable_reader.cpp
    xml/vocabulary.cpp
    xml/writer.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/report_assets.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/starpu_build.cpp)
target_include_directories(tutti_compiler PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tutti_compiler PUBLIC TUTTI_VERSION="${PROJECT_VERSION}")
target_link_libraries(tutti_compiler PUBLIC tutti_choice PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)

add_executable(tutti_cli cli/completion.cpp cli/main.cpp cli/models_command.cpp cli/probe_command.cpp
    cli/shared_options.cpp)
set_target_properties(tutti_cli PROPERTIES OUTPUT_NAME tutti)
target_link_libraries(tutti_cli PRIVATE tutti_compiler tutti_choice CLI11::CLI11)
add_executable(Tutti::cli ALIAS tutti_cli)
install(TARGETS tutti_cli RUNTIME DESTINATION bin)
install(DIRECTORY completion DESTINATION share/tutti)
install(FILES completion/tutti.bash DESTINATION share/bash-completion/completions RENAME tutti)
install(FILES completion/tutti.zsh DESTINATION share/zsh/vendor-completions RENAME _tutti)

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
    message(STATUS "Clang 19 not found: tutti will read no pragmas, and leave signatures to the compiler")
    return()
endif()

add_executable(tutti-clang
    clang/inspector.cpp clang/misuse.cpp clang/outliner.cpp clang/parsing.cpp clang/probe.cpp clang/value.cpp
    clang/fields.cpp clang/globals.cpp clang/measurer.cpp clang/side_effects.cpp clang/writers.cpp
    clang/regions/aliases.cpp clang/regions/effects.cpp clang/regions/entry.cpp clang/regions/idioms.cpp
    clang/regions/runs.cpp clang/regions/verdict.cpp)
target_include_directories(tutti-clang PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(tutti-clang PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/tutti)
target_include_directories(tutti-clang SYSTEM PRIVATE ${llvm_includes})
# Its time goes to Clang's own library. GCC sees null pointers in Clang's headers that are never followed.
target_compile_options(tutti-clang PRIVATE -O1 -Wno-nonnull)
execute_process(COMMAND gcc -print-file-name=include OUTPUT_VARIABLE gcc_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_definitions(tutti-clang PRIVATE TUTTI_GCC_HEADERS="${gcc_headers}"
    TUTTI_CLANG_DRIVER="${llvm_programs}/clang" TUTTI_CLANG_RESOURCES="${llvm_libraries}/clang/19")
target_link_libraries(tutti-clang PRIVATE ${TUTTI_CLANG_LIBRARY} ${TUTTI_LLVM_LIBRARY})
install(TARGETS tutti-clang RUNTIME DESTINATION libexec/tutti)
