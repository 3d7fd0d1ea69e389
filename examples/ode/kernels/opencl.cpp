#include <CL/cl.h>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "tutti/variant.h"

namespace {

/// Runs at least `items` work-items. An operand's pointer is its cl_mem, so it is passed like any value.
template <class... Arguments>
void enqueue(const char* name, int items, Arguments... arguments) {
    if (items <= 0) {
        return;
    }
    cl_kernel kernel = tutti::opencl_kernel(name);
    const std::size_t group = 64;
    const std::size_t grid = (items + group - 1) / group * group;
    const auto check = [name](cl_int status) {
        if (status != CL_SUCCESS) {
            throw std::runtime_error("OpenCL error " + std::to_string(status) + " in launching " + name);
        }
    };
    cl_uint index = 0;
    (check(clSetKernelArg(kernel, index++, sizeof(Arguments), static_cast<const void*>(&arguments))), ...);
    check(clEnqueueNDRangeKernel(tutti::opencl_queue(), kernel, 1, nullptr, &grid, &group, 0, nullptr,
                                 nullptr));
}

}  // namespace

void ode_norm_opencl(int n, const double* x, double* norm) {
    enqueue("ode_clear", 1, norm);
    enqueue("ode_norm", std::min(n, 16384), n, x, norm);
}

void ode_advect_opencl(int n, double speed, const double* y, double* slope) {
    enqueue("ode_advect", n, n, speed, y, slope);
}

void ode_diffuse_opencl(int n, double rate, const double* y, double* slope) {
    enqueue("ode_diffuse", n, n, rate, y, slope);
}

void ode_stage_opencl(int n, double h, const double* y, const double* k, double* stage) {
    enqueue("ode_stage", n, n, h, y, k, stage);
}

void ode_advance_opencl(int n, double h, const double* y, const double* k1, const double* k2,
                        const double* k3, double* next) {
    enqueue("ode_advance", n, n, h, y, k1, k2, k3, next);
}

void ode_error_opencl(int n, double h, const double* k1, const double* k2, const double* k3, const double* k4,
                      double* error) {
    enqueue("ode_error", n, n, h, k1, k2, k3, k4, error);
}

void ode_scale_opencl(int n, double tolerance, const double* y, double* error) {
    enqueue("ode_scale", n, n, tolerance, y, error);
}

void ode_copy_opencl(int n, const double* x, double* copy) {
    enqueue("ode_copy", n, n, x, copy);
}
