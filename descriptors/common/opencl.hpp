// What the library's OpenCL variants share.
#pragma once

#include <CL/cl.h>

#include <array>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

#include "tutti/variant.h"

namespace tutti::library {

inline void check_opencl(cl_int status, const char* subject) {
    if (status != CL_SUCCESS) {
        throw std::runtime_error("OpenCL error " + std::to_string(status) + " in " + subject);
    }
}

/// Stands for a kernel's `__local` pointer.
struct LocalMemory {
    std::size_t bytes;
};

inline cl_int set_argument(cl_kernel kernel, cl_uint index, LocalMemory local) {
    return clSetKernelArg(kernel, index, local.bytes, nullptr);
}

/// A number, or an operand, which is a cl_mem in a pointer's clothes.
template <class Value>
cl_int set_argument(cl_kernel kernel, cl_uint index, Value value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle
    return clSetKernelArg(kernel, index, sizeof(Value), static_cast<const void*>(&value));
}

struct Grid {
    std::array<std::size_t, 2> groups;
    std::array<std::size_t, 2> items_in_group;
};

inline Grid line_of(std::size_t groups, std::size_t items_in_group) {
    return {{groups, 1}, {items_in_group, 1}};
}

/// Each argument must have the size of the kernel's parameter.
template <class... Arguments>
void enqueue(const char* name, const Grid& grid, Arguments... arguments) {
    cl_kernel kernel = opencl_kernel(name);
    cl_uint index = 0;
    (check_opencl(set_argument(kernel, index++, arguments), name), ...);
    const std::array items{grid.groups[0] * grid.items_in_group[0], grid.groups[1] * grid.items_in_group[1]};
    check_opencl(clEnqueueNDRangeKernel(opencl_queue(), kernel, 2, nullptr, items.data(),
                                        grid.items_in_group.data(), 0, nullptr, nullptr),
                 name);
}

/// A buffer that a variant keeps between calls. OpenCL frees a released one only when its kernels have ended.
class OpenClWorkspace {
public:
    OpenClWorkspace() = default;
    OpenClWorkspace(const OpenClWorkspace&) = delete;
    OpenClWorkspace& operator=(const OpenClWorkspace&) = delete;
    ~OpenClWorkspace() { release(); }

    cl_mem at_least(std::size_t bytes) {
        if (buffer_ == nullptr || bytes > bytes_) {
            release();
            cl_context context = nullptr;
            cl_int status = clGetCommandQueueInfo(opencl_queue(), CL_QUEUE_CONTEXT, sizeof(cl_context),
                                                  static_cast<void*>(&context), nullptr);
            check_opencl(status, "clGetCommandQueueInfo");
            buffer_ = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
            check_opencl(status, "clCreateBuffer");
            bytes_ = bytes;
        }
        return buffer_;
    }

private:
    void release() {
        if (buffer_ != nullptr) {
            clReleaseMemObject(std::exchange(buffer_, nullptr));
        }
    }

    cl_mem buffer_ = nullptr;
    std::size_t bytes_ = 0;
};

}  // namespace tutti::library
