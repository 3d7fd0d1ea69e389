#pragma once

#include <CL/cl.h>

#include <vector>

namespace tutti::runtime {

/// Those of every platform that answers, in the loader's order.
inline std::vector<cl_device_id> all_opencl_devices() {
    cl_uint count = 0;
    std::vector<cl_platform_id> platforms(clGetPlatformIDs(0, nullptr, &count) == CL_SUCCESS ? count : 0);
    std::vector<cl_device_id> all;
    if (platforms.empty() || clGetPlatformIDs(count, platforms.data(), nullptr) != CL_SUCCESS) {
        return all;
    }
    for (cl_platform_id platform : platforms) {
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) {
            continue;
        }
        std::vector<cl_device_id> devices(count);
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr) == CL_SUCCESS) {
            all.insert(all.end(), devices.begin(), devices.end());
        }
    }
    return all;
}

/// Zero if the driver does not say.
template <class Value>
Value opencl_info(cl_device_id device, cl_device_info what) {
    Value value{};
    return clGetDeviceInfo(device, what, sizeof value, &value, nullptr) == CL_SUCCESS ? value : Value{};
}

}  // namespace tutti::runtime
