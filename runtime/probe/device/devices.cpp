#include "probe/device/devices.hpp"

#include <stdexcept>

#include "probe/device/groups/groups.hpp"

namespace tutti::runtime {
namespace devices {

#ifndef TUTTI_HAS_CUDA
std::unique_ptr<Accelerator> open_cuda(int /*number*/) {
    throw std::runtime_error("this Tutti was built without CUDA");
}
#endif

#ifndef TUTTI_HAS_OPENCL
std::unique_ptr<Accelerator> open_opencl(int /*number*/) {
    throw std::runtime_error("this Tutti was built without OpenCL");
}
#endif

std::vector<Benchmark> benchmarks_in(const std::shared_ptr<Session>& session) {
    std::vector<Benchmark> benchmarks;
    bool is_essential = true;
    const auto add = [&](const char* group, const char* name, const char* title,
                         void (*measure)(Session&, Findings&)) {
        benchmarks.push_back({group, name, title, is_essential,
                              [session, measure](Findings& findings) { measure(*session, findings); }});
    };
    // A quick probe may run out of time, so the most important come first. All must wait for the start-up.
    add("bus", "startup", "Start-up", measure_startup);
    add("memory", "global_bandwidth", "Bandwidth of global memory", measure_global_bandwidth);
    add("mathematics", "peak_arithmetic", "Peak arithmetic rate", measure_peak_arithmetic);
    add("scalability", "empty_launch", "An empty launch", measure_empty_launch);
    add("bus", "copy_latency", "Latency of a copy", measure_copy_latency);
    add("bus", "copy_bandwidth", "Bandwidth of a copy against its size", measure_copy_bandwidth);

    is_essential = false;
    add("mathematics", "int_operations", "Operations on unsigned int", measure_int_operations);
    add("mathematics", "float_operations", "Operations on float", measure_float_operations);
    add("mathematics", "double_operations", "Operations on double", measure_double_operations);
    add("memory", "global_patterns", "Strided and random reads of global memory", measure_global_patterns);
    add("memory", "memory_kinds", "Reads of a small table in each kind of memory", measure_memory_kinds);
    add("memory", "bank_conflicts", "Bank conflicts", measure_bank_conflicts);
    add("synchronisation", "divergence", "Divergent paths", measure_divergence);
    add("synchronisation", "barriers", "A barrier", measure_barriers);
    add("synchronisation", "atomics", "Atomic additions", measure_atomics);
    add("scalability", "group_size_arithmetic", "Arithmetic rate against group size",
        measure_group_size_arithmetic);
    add("scalability", "group_size_bandwidth", "Bandwidth against group size", measure_group_size_bandwidth);
    add("scalability", "group_count", "Arithmetic rate against the number of groups", measure_group_count);
    return benchmarks;
}

}  // namespace devices

std::vector<Benchmark> cuda_benchmarks(int number, Depth depth) {
    return devices::benchmarks_in(
        std::make_shared<devices::Session>([number] { return devices::open_cuda(number); }, depth));
}

std::vector<Benchmark> opencl_benchmarks(int number, Depth depth) {
    return devices::benchmarks_in(
        std::make_shared<devices::Session>([number] { return devices::open_opencl(number); }, depth));
}

}  // namespace tutti::runtime
