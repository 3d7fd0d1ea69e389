# Each folder is a project that also builds by itself, against an installed Tutti.
foreach(example first spmv ode)
    add_subdirectory(${example})
    place_programs(${example} ${example} ${example}-trainer)
endforeach()
list_for_lint(first first)
list_for_lint(ode ode/kernels)

if(TARGET tutti-clang)
    add_subdirectory(hotspot)
    place_programs(hotspot hotspot hotspot-rewritten heat-trainer)
    add_subdirectory(bfs)
    place_programs(bfs bfs bfs-rewritten frontier-trainer)
endif()
