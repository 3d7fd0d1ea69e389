// The micro-benchmarks of the processors that this process may use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "probe/measure/benchmark.hpp"

namespace tutti::runtime {

/// Starts no thread and measures nothing until a benchmark is run. A working set stays within `most_bytes`,
/// and within a quarter of the memory that is spare.
std::vector<Benchmark> cpu_benchmarks(Depth depth, std::size_t most_bytes = SIZE_MAX);

}  // namespace tutti::runtime
