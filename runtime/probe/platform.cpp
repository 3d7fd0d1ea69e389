// The description behind tutti_platform(). It asks hwloc and the drivers directly, so it needs no running
// runtime, and each part is asked for only when first named.
#include "tutti/platform.h"

#include <fmt/core.h>
#include <hwloc.h>
#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif
#ifdef TUTTI_HAS_OPENCL
#include <CL/cl.h>
#endif

#include <array>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/system.hpp"

namespace tutti::runtime {
namespace {

using Facts = std::map<std::string, double, std::less<>>;

/// Adds the first processor's features, and says its frequency, which hwloc does not know.
double read_cpuinfo(Facts& facts) {
    double frequency_mhz = 0;
    for (const std::string& line : first_processor_description()) {
        std::istringstream value(line.substr(line.find(':') + 1));
        if (line.starts_with("cpu MHz")) {
            value >> frequency_mhz;
        }
        for (std::string feature;
             (line.starts_with("flags") || line.starts_with("Features")) && value >> feature;) {
            facts["cpu.has." + feature] = 1;
        }
    }
    return frequency_mhz;
}

void describe_package(Facts& facts, const std::string& prefix, hwloc_topology_t topology,
                      hwloc_const_cpuset_t within) {
    facts[prefix + "cores"] = hwloc_get_nbobjs_inside_cpuset_by_type(topology, within, HWLOC_OBJ_CORE);
    facts[prefix + "threads"] = hwloc_get_nbobjs_inside_cpuset_by_type(topology, within, HWLOC_OBJ_PU);
    for (const auto& [name, level] :
         {std::pair("l1_bytes", HWLOC_OBJ_L1CACHE), std::pair("l2_bytes", HWLOC_OBJ_L2CACHE),
          std::pair("l3_bytes", HWLOC_OBJ_L3CACHE)}) {
        if (const hwloc_obj* cache = hwloc_get_obj_inside_cpuset_by_type(topology, within, level, 0)) {
            facts[prefix + name] = static_cast<double>(cache->attr->cache.size);
        }
    }
}

Facts describe_host() {
    Facts facts;
    const double frequency_mhz = read_cpuinfo(facts);
    hwloc_topology_t topology = nullptr;
    if (hwloc_topology_init(&topology) != 0) {
        return facts;
    }
    if (hwloc_topology_load(topology) == 0) {
        facts["cpu.cores"] = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE);
        facts["cpu.threads"] = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU);
        for (hwloc_obj_t package = nullptr;
             (package = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PACKAGE, package)) != nullptr;) {
            const std::string prefix = fmt::format("cpu.{}.", ++facts["cpu.count"]);
            describe_package(facts, prefix, topology, package->cpuset);
            facts[prefix + "frequency_mhz"] = frequency_mhz;
        }
        for (hwloc_obj_t node = nullptr;
             (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node)) != nullptr;) {
            const auto bytes = static_cast<double>(node->attr->numanode.local_memory);
            facts[fmt::format("memory.{}.bytes", ++facts["memory.count"])] = bytes;
            facts["memory.bytes"] += bytes;
        }
    }
    hwloc_topology_destroy(topology);
    return facts;
}

#ifdef TUTTI_HAS_CUDA
void describe_cuda(Facts& facts) {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) {
        cudaGetLastError();
        return;
    }
    for (int device = 0; device < count; ++device) {
        cudaDeviceProp gpu{};
        int kilohertz = 0;
        if (cudaGetDeviceProperties(&gpu, device) != cudaSuccess ||
            cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, device) != cudaSuccess) {
            cudaGetLastError();
            continue;
        }
        const std::string prefix = fmt::format("gpu.{}.", ++facts["gpu.count"]);
        const auto set = [&](const std::string& name, auto value) {
            facts[prefix + name] = static_cast<double>(value);
        };
        // The driver does not say how many single-precision units a multiprocessor has.
        const bool has_64_units = gpu.major == 7 || ((gpu.major == 6 || gpu.major == 8) && gpu.minor == 0);
        set("cores", gpu.multiProcessorCount * (has_64_units ? 64 : 128));
        set("multiprocessors", gpu.multiProcessorCount);
        set("compute_capability", (10 * gpu.major + gpu.minor) / 10.0);
        set("frequency_mhz", kilohertz / 1000.0);
        set("memory_bytes", gpu.totalGlobalMem);
        set("shared_memory_bytes", gpu.sharedMemPerBlock);
        set("constant_memory_bytes", gpu.totalConstMem);
        set("l2_bytes", gpu.l2CacheSize);
        set("max_threads_per_block", gpu.maxThreadsPerBlock);
        for (int axis = 0; axis < 3; ++axis) {
            set(std::string("max_block_") + "xyz"[axis], gpu.maxThreadsDim[axis]);
            set(std::string("max_grid_") + "xyz"[axis], gpu.maxGridSize[axis]);
        }
    }
}
#endif

#ifdef TUTTI_HAS_OPENCL
/// Zero if the driver does not say.
template <class Value>
Value ask(cl_device_id device, cl_device_info what) {
    Value value{};
    return clGetDeviceInfo(device, what, sizeof value, &value, nullptr) == CL_SUCCESS ? value : Value{};
}

void describe_opencl_gpu(Facts& facts, cl_device_id device) {
    const std::string prefix = fmt::format("gpu.{}.", ++facts["gpu.count"]);
    const auto set = [&](const std::string& name, auto value) {
        facts[prefix + name] = static_cast<double>(value);
    };
    set("multiprocessors", ask<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
    set("frequency_mhz", ask<cl_uint>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY));
    set("memory_bytes", ask<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE));
    set("shared_memory_bytes", ask<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE));
    set("constant_memory_bytes", ask<cl_ulong>(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
    set("l2_bytes", ask<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));
    set("max_threads_per_block", ask<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    const auto sides = ask<std::array<std::size_t, 3>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
        set(std::string("max_block_") + "xyz"[axis], sides[axis]);
    }
}

std::vector<cl_device_id> opencl_devices(cl_device_type type) {
    constexpr cl_uint most = 64;
    std::array<cl_platform_id, most> platforms{};
    cl_uint platform_count = 0;
    std::vector<cl_device_id> all;
    if (clGetPlatformIDs(most, platforms.data(), &platform_count) != CL_SUCCESS) {
        return all;
    }
    for (cl_uint platform = 0; platform < std::min(platform_count, most); ++platform) {
        std::array<cl_device_id, most> devices{};
        if (cl_uint count = 0;
            clGetDeviceIDs(platforms[platform], type, most, devices.data(), &count) == CL_SUCCESS) {
            all.insert(all.end(), devices.begin(), devices.begin() + std::min(count, most));
        }
    }
    return all;
}
#endif

Facts describe_gpus() {
    Facts facts;
#ifdef TUTTI_HAS_CUDA
    describe_cuda(facts);
#endif
#ifdef TUTTI_HAS_OPENCL
    for (cl_device_id device :
         facts.empty() ? opencl_devices(CL_DEVICE_TYPE_GPU) : std::vector<cl_device_id>()) {
        describe_opencl_gpu(facts, device);
    }
#endif
    return facts;
}

Facts describe_opencl() {
    Facts facts;
#ifdef TUTTI_HAS_OPENCL
    facts["opencl.count"] = static_cast<double>(opencl_devices(CL_DEVICE_TYPE_ALL).size());
#endif
    return facts;
}

/// Never destroyed, since the destructors of static objects may make calls.
template <Facts (*Describe)()>
const Facts& once() {
    static const auto* const facts = new Facts(Describe());
    return *facts;
}

}  // namespace
}  // namespace tutti::runtime

double tutti_platform(const char* name) {
    using namespace tutti::runtime;
    const std::string_view wanted = name;
    const Facts& facts = wanted.starts_with("gpu.") ? once<describe_gpus>()
                                                    : (wanted.starts_with("opencl.") ? once<describe_opencl>()
                                                                                     : once<describe_host>());
    const auto found = facts.find(wanted);
    return found != facts.end() ? found->second : 0;
}
