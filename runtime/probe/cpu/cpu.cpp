#include "probe/cpu/cpu.hpp"

#include "probe/cpu/benchmarks.hpp"

namespace tutti::runtime {

std::vector<Benchmark> cpu_benchmarks(Depth depth, std::size_t most_bytes) {
    using namespace cpu;
    const auto bench = std::make_shared<std::optional<Workbench>>();
    const auto on_bench = [&](void (*measure)(Workbench&, Findings&)) {
        return [=](Findings& findings) {
            measure(*bench ? **bench : bench->emplace(depth, most_bytes), findings);
        };
    };
    constexpr bool essential = true;
    return {
        {"arithmetic", "instruction_latency", "Latency of an instruction", !essential,
         on_bench(measure_instruction_latency)},
        {"arithmetic", "arithmetic_rate", "Arithmetic rate", essential, on_bench(measure_arithmetic_rate)},
        {"latency", "load_latency", "Latency of a load, by working set", essential,
         on_bench(measure_latency_by_size)},
        {"latency", "stride_latency", "Latency of a load, by stride", !essential,
         on_bench(measure_latency_by_stride)},
        {"sharing", "shared_line_latency", "Latency of a line that another core holds", !essential,
         on_bench(measure_sharing)},
        {"bandwidth", "cache_bandwidth", "Bandwidth of the caches", essential,
         on_bench(measure_cache_bandwidth)},
        {"bandwidth", "memory_bandwidth", "Bandwidth of memory", essential,
         on_bench(measure_memory_bandwidth)},
        {"bandwidth", "run_bandwidth", "Reading memory, by length of contiguous runs", !essential,
         on_bench(measure_run_bandwidth)},
        {"patterns", "random_access", "Random access to memory", !essential, on_bench(measure_random_access)},
        {"patterns", "atomic_rate", "Atomic additions", !essential, on_bench(measure_atomic_rate)},
        {"patterns", "team_launch", "Fork and join of an OpenMP team", essential,
         on_bench(measure_team_launch)},
    };
}

}  // namespace tutti::runtime
