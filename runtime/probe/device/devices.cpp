#include "probe/device/devices.hpp"

namespace tutti::runtime {

std::vector<Benchmark> cuda_benchmarks(int /*number*/, Depth /*depth*/) {
    return {};
}

std::vector<Benchmark> opencl_benchmarks(int /*number*/, Depth /*depth*/) {
    return {};
}

}  // namespace tutti::runtime
