add_library(tutti_cpu_benchmarks STATIC cpu.cpp)
target_link_libraries(tutti_cpu_benchmarks PUBLIC tutti_measure PRIVATE PkgConfig::HWLOC Threads::Threads)
