#include "probe/inventory.hpp"

#include <hwloc.h>
#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include <array>
#include <cmath>
#include <iterator>
#include <sstream>

#include "support/machine_key.hpp"
#include "support/system.hpp"
#ifdef TUTTI_HAS_OPENCL
#include "probe/opencl_devices.hpp"
#endif

namespace tutti::runtime {
namespace {

constexpr std::array cache_levels = {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE};

/// Adds the first processor's name and features, and says its frequency, which hwloc does not know.
double read_cpuinfo(Cpu& cpu) {
    double frequency_mhz = 0;
    for (const std::string& line : first_processor_description()) {
        std::istringstream value(line.substr(line.find(':') + 1));
        if (line.starts_with("cpu MHz")) {
            value >> frequency_mhz;
        } else if (line.starts_with("model name")) {
            std::getline(value >> std::ws, cpu.name);
        } else if (line.starts_with("flags") || line.starts_with("Features")) {
            cpu.features.assign(std::istream_iterator<std::string>(value), {});
        }
    }
    return std::round(frequency_mhz);
}

Numbers count_processors(hwloc_topology_t topology, hwloc_const_cpuset_t within) {
    Numbers counts;
    counts["cores"] = hwloc_get_nbobjs_inside_cpuset_by_type(topology, within, HWLOC_OBJ_CORE);
    counts["threads"] = hwloc_get_nbobjs_inside_cpuset_by_type(topology, within, HWLOC_OBJ_PU);
    return counts;
}

void read_topology(hwloc_topology_t topology, double frequency_mhz, Description& host) {
    host.cpu.numbers = count_processors(topology, hwloc_get_root_obj(topology)->cpuset);
    for (hwloc_obj_t package = nullptr;
         (package = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PACKAGE, package)) != nullptr;) {
        Numbers& numbers = host.cpu.packages.emplace_back(count_processors(topology, package->cpuset));
        numbers["frequency_mhz"] = frequency_mhz;
        for (const hwloc_obj_type_t level : cache_levels) {
            if (const hwloc_obj* cache =
                    hwloc_get_obj_inside_cpuset_by_type(topology, package->cpuset, level, 0)) {
                numbers["l" + std::to_string(cache->attr->cache.depth) + "_bytes"] =
                    static_cast<double>(cache->attr->cache.size);
            }
        }
    }
    for (const hwloc_obj_type_t level : cache_levels) {
        if (const hwloc_obj* cache = hwloc_get_obj_by_type(topology, level, 0)) {
            Numbers& numbers = host.cpu.caches.emplace_back();
            numbers["level"] = cache->attr->cache.depth;
            numbers["bytes"] = static_cast<double>(cache->attr->cache.size);
            numbers["line_bytes"] = cache->attr->cache.linesize;
            numbers["cores"] = count_processors(topology, cache->cpuset)("cores");
        }
    }
    for (hwloc_obj_t node = nullptr;
         (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node)) != nullptr;) {
        host.memory_node_bytes.push_back(static_cast<double>(node->attr->numanode.local_memory));
    }
}

#ifdef TUTTI_HAS_CUDA
Device describe_cuda_device(int number) {
    Device device;
    device.kind = "cuda";
    device.type = "gpu";
    cudaDeviceProp gpu{};
    int kilohertz = 0;
    if (cudaGetDeviceProperties(&gpu, number) != cudaSuccess ||
        cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, number) != cudaSuccess) {
        device.faults.emplace_back(cudaGetErrorString(cudaGetLastError()));
        return device;
    }
    device.name = gpu.name;
    const auto set = [&](const std::string& name, auto value) {
        device.numbers[name] = static_cast<double>(value);
    };
    // The driver does not say how many single-precision units a multiprocessor has.
    const bool has_64_units = gpu.major == 7 || ((gpu.major == 6 || gpu.major == 8) && gpu.minor == 0);
    set("cores", gpu.multiProcessorCount * (has_64_units ? 64 : 128));
    set("multiprocessors", gpu.multiProcessorCount);
    set("compute_capability", (10 * gpu.major + gpu.minor) / 10.0);
    set("frequency_mhz", kilohertz / 1000);
    set("memory_bytes", gpu.totalGlobalMem);
    set("shared_memory_bytes", gpu.sharedMemPerBlock);
    set("constant_memory_bytes", gpu.totalConstMem);
    set("l2_bytes", gpu.l2CacheSize);
    set("max_threads_per_block", gpu.maxThreadsPerBlock);
    for (int axis = 0; axis < 3; ++axis) {
        set(std::string("max_block_") + "xyz"[axis], gpu.maxThreadsDim[axis]);
        set(std::string("max_grid_") + "xyz"[axis], gpu.maxGridSize[axis]);
    }
    return device;
}
#endif

#ifdef TUTTI_HAS_OPENCL
Device describe_opencl_device(cl_device_id id) {
    Device device;
    device.kind = "opencl";
    const auto type = opencl_info<cl_device_type>(id, CL_DEVICE_TYPE);
    device.type = (type & CL_DEVICE_TYPE_GPU) != 0   ? "gpu"
                  : (type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu"
                                                     : "accelerator";
    device.name = opencl_info<std::array<char, 1024>>(id, CL_DEVICE_NAME).data();
    const auto set = [&](const std::string& name, auto value) {
        device.numbers[name] = static_cast<double>(value);
    };
    set("multiprocessors", opencl_info<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS));
    set("frequency_mhz", opencl_info<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY));
    set("memory_bytes", opencl_info<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE));
    set("shared_memory_bytes", opencl_info<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE));
    set("constant_memory_bytes", opencl_info<cl_ulong>(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
    set("l2_bytes", opencl_info<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));
    set("max_threads_per_block", opencl_info<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    const auto sides = opencl_info<std::array<std::size_t, 3>>(id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
        set(std::string("max_block_") + "xyz"[axis], sides[axis]);
    }
    return device;
}
#endif

}  // namespace

Description describe_host() {
    Description host;
    host.machine = machine_key();
    const double frequency_mhz = read_cpuinfo(host.cpu);
    if (hwloc_topology_t topology = nullptr; hwloc_topology_init(&topology) == 0) {
        if (hwloc_topology_load(topology) == 0) {
            read_topology(topology, frequency_mhz, host);
        }
        hwloc_topology_destroy(topology);
    }
    return host;
}

DeviceList list_cuda_devices() {
#ifdef TUTTI_HAS_CUDA
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) {
        return {{}, cudaGetErrorString(cudaGetLastError())};
    }
    DeviceList list;
    for (int number = 0; number < count; ++number) {
        list.devices.push_back(describe_cuda_device(number));
    }
    return list;
#else
    return {{}, "this Tutti was built without CUDA"};
#endif
}

DeviceList list_opencl_devices() {
#ifdef TUTTI_HAS_OPENCL
    DeviceList list = {{}, "no driver offers one"};
    for (cl_device_id device : all_opencl_devices()) {
        list.devices.push_back(describe_opencl_device(device));
    }
    return list;
#else
    return {{}, "this Tutti was built without OpenCL"};
#endif
}

}  // namespace tutti::runtime
