add_library(tutti_cpu_benchmarks STATIC
    arithmetic.cpp bandwidth.cpp chain.cpp cpu.cpp latency.cpp launch.cpp memory.cpp patterns.cpp processors.cpp
    sharing.cpp steps.cpp streams.cpp team.cpp workbench.cpp
    kernels/instruction_sets.cpp kernels/portable.cpp)
target_link_libraries(tutti_cpu_benchmarks
    PUBLIC tutti_measure PRIVATE PkgConfig::HWLOC OpenMP::OpenMP_CXX Threads::Threads)
# Whatever the kind of build, the figures are the processor's: scalar code stays scalar, no sum is reordered,
# and a multiply and an add are fused wherever the instruction set can.
target_compile_options(tutti_cpu_benchmarks PRIVATE
    -O2 -fno-fast-math -ffp-contract=fast -fno-tree-vectorize -fno-tree-slp-vectorize -falign-loops=64)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    target_compile_definitions(tutti_cpu_benchmarks PRIVATE TUTTI_HAS_X86_KERNELS)
    target_sources(tutti_cpu_benchmarks PRIVATE kernels/sse2.cpp kernels/avx.cpp kernels/avx2.cpp kernels/avx512.cpp)
    set_source_files_properties(kernels/avx.cpp PROPERTIES COMPILE_OPTIONS -mavx)
    set_source_files_properties(kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
    set_source_files_properties(kernels/avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()
