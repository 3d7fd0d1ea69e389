find_package(Threads REQUIRED)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2)

# Models, choice and planning do not know StarPU, so they are tested apart, and the tool links them too.
add_library(tutti_choice STATIC
    perfmodel/cells.cpp perfmodel/context.cpp perfmodel/document.cpp perfmodel/kriging.cpp perfmodel/model.cpp
    perfmodel/built_in.cpp perfmodel/predictor.cpp perfmodel/roofline.cpp perfmodel/store.cpp perfmodel/trend.cpp
    observe/trace_file.cpp
    perfmodel/stays_file.cpp
    probe/description.cpp probe/description_file.cpp probe/known_platform.cpp
    select/balance.cpp select/choice.cpp select/exploration.cpp select/link.cpp select/moving.cpp select/profile.cpp
    strategy/automatic.cpp strategy/published.cpp strategy/ready_pool.cpp strategy/strategy.cpp
    support/files.cpp support/machine_key.cpp support/settings.cpp
    tune/comparison.cpp tune/journal.cpp tune/logbook.cpp tune/planner.cpp tune/supervisor.cpp)
set_target_properties(tutti_choice PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(tutti_choice PUBLIC . include)
target_link_libraries(tutti_choice PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(tutti_choice PRIVATE -fno-semantic-interposition)

add_subdirectory(probe)

add_library(tutti_processors STATIC machine/processors.cpp)
set_target_properties(tutti_processors PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(tutti_processors PUBLIC tutti_choice PRIVATE PkgConfig::HWLOC OpenMP::OpenMP_CXX)

add_library(tutti SHARED
    api/block_cutter.cpp api/blocks.cpp api/members.cpp api/region.cpp api/runtime.cpp api/stats.cpp
    call/adoption.cpp call/arguments.cpp call/backlog.cpp call/binding.cpp call/borrowing.cpp call/completion.cpp
    call/component.cpp call/containers.cpp call/cuda_pointers.cpp call/dispatch.cpp call/eligibility.cpp call/engine.cpp
    call/entrance.cpp call/execution.cpp call/exposure.cpp call/launches.cpp call/lifecycle.cpp call/lookahead.cpp
    call/nesting.cpp call/observation.cpp call/offers.cpp call/placement.cpp call/pooling.cpp call/preparation.cpp
    call/reasons.cpp call/registry.cpp call/reproducibility.cpp call/shortcuts.cpp call/spreads.cpp call/stays.cpp
    call/submission.cpp call/tasks.cpp call/teams.cpp
    data/coherence.cpp data/cutting.cpp data/host_memory.cpp data/replica.cpp data/storage.cpp
    machine/bus_cache.cpp machine/link_guess.cpp machine/machine.cpp machine/start_thread.cpp
    observe/explanations.cpp observe/observer.cpp observe/trace.cpp
    probe/platform.cpp
    ranks/accord.cpp ranks/calls.cpp ranks/containers.cpp ranks/courier.cpp ranks/directory.cpp ranks/homes.cpp
    ranks/job.cpp ranks/step.cpp
    schedule/census.cpp schedule/device_queue.cpp schedule/host_pool.cpp schedule/monitor.cpp schedule/policy.cpp
    schedule/team.cpp schedule/thread_variables.cpp
    split/chores.cpp split/costs.cpp split/crew.cpp split/deciding.cpp split/derived.cpp split/forcing.cpp
    split/freight.cpp split/ordering.cpp split/plan.cpp split/prospect.cpp split/reductions.cpp split/running.cpp
    split/seams.cpp split/slicer.cpp split/soundness.cpp
    support/imports.cpp
    target/cuda_memory.cpp target/frame.cpp target/host.cpp target/mpi_guard.cpp target/prepared.cpp target/scratch.cpp
    target/staging.cpp
    tune/empty_call.cpp tune/examiner.cpp tune/inspection.cpp tune/link_trials.cpp tune/rehearsal.cpp tune/shadowing.cpp
    tune/stand_in.cpp tune/survey.cpp tune/timing.cpp tune/trainer.cpp tune/verification.cpp)
foreach(backend CUDA OPENCL)
    if(TUTTI_HAS_${backend})
        string(TOLOWER ${backend} name)
        target_sources(tutti PRIVATE target/${name}.cpp)
        target_compile_definitions(tutti PRIVATE TUTTI_HAS_${backend})
    endif()
endforeach()
if(TUTTI_HAS_CUDA)
    target_sources(tutti PRIVATE machine/cuda_guards.cpp target/cuda_clock.cpp target/cuda_relay.cpp)
endif()
target_include_directories(tutti PUBLIC include)
target_link_libraries(tutti PRIVATE
    tutti_inventory tutti_processors tutti_choice Tutti::StarPU ${CMAKE_DL_LIBS} OpenMP::OpenMP_CXX Threads::Threads nlohmann_json::nlohmann_json)
# A tiny call would otherwise spend much of its overhead on finding variables and functions. As with OpenMP's
# library, the thread-local variables, some 150 bytes, must then fit the room that the loader keeps for dlopen.
target_compile_options(tutti PRIVATE -fno-semantic-interposition -fno-plt -ftls-model=initial-exec)
target_link_options(tutti PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(tutti PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(Tutti::tutti ALIAS tutti)
install(TARGETS tutti LIBRARY DESTINATION lib)

# Only a program that uses ranks loads this, and with it MPI.
if(TUTTI_HAS_MPI)
    add_library(tutti-mpi MODULE ranks/mpi/patience.cpp ranks/mpi/wire.cpp)
    target_include_directories(tutti-mpi PRIVATE .)
    target_link_libraries(tutti-mpi PRIVATE Tutti::StarPU-MPI Threads::Threads)
    set_target_properties(tutti-mpi PROPERTIES CXX_VISIBILITY_PRESET hidden)
    add_dependencies(tutti tutti-mpi)
    install(TARGETS tutti-mpi LIBRARY DESTINATION lib)
endif()
