// The micro-benchmarks of the processors that this process may use.
#pragma once

#include <vector>

#include "probe/measure/benchmark.hpp"

namespace tutti::runtime {

/// Starts no thread and measures nothing until a benchmark is run.
std::vector<Benchmark> cpu_benchmarks(Depth depth);

}  // namespace tutti::runtime
