// The micro-benchmarks of CUDA and OpenCL devices.
#pragma once

#include <memory>
#include <vector>

#include "probe/measure/benchmark.hpp"

namespace tutti::runtime {

/// `number` counts as CUDA does. The device is opened when the first benchmark is run.
std::vector<Benchmark> cuda_benchmarks(int number, Depth depth);

/// `number` counts through the devices of any type of all platforms, in the loader's order.
std::vector<Benchmark> opencl_benchmarks(int number, Depth depth);

namespace devices {

class Session;

/// Both kinds have the same.
std::vector<Benchmark> benchmarks_in(const std::shared_ptr<Session>& session);

}  // namespace devices
}  // namespace tutti::runtime
