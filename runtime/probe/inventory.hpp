// What this machine has, as hwloc, the drivers and the loader say. Nothing is measured, and no runtime
// started.
#pragma once

#include "probe/description.hpp"

namespace tutti::runtime {

/// With no devices or libraries.
Description describe_host();

struct DeviceList {
    std::vector<Device> devices;
    std::string why_none;
};

DeviceList list_cuda_devices();
DeviceList list_opencl_devices();

/// Going by their files' names. None of them is loaded for that.
Libraries installed_libraries();
/// Those of that library_key() alone, which is quicker.
Libraries installed_libraries(const std::string& key);

}  // namespace tutti::runtime
