#include "probe/cpu/cpu.hpp"

namespace tutti::runtime {

std::vector<Benchmark> cpu_benchmarks(Depth /*depth*/) {
    return {};
}

}  // namespace tutti::runtime
