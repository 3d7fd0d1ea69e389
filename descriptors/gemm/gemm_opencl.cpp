#include <CL/cl.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <string>

#include "tutti/variant.h"

namespace {

// SIDE and TILE in gemm_tiles.cl.
constexpr std::size_t side = 16;
constexpr std::size_t tile = 64;

std::size_t items_covering(int extent) {
    return (extent + tile - 1) / tile * side;
}

void check(cl_int status) {
    if (status != CL_SUCCESS) {
        throw std::runtime_error("OpenCL error " + std::to_string(status) + " in launching gemm_tiles");
    }
}

}  // namespace

void gemm_opencl(int m, int n, int k, const double* a, const double* b, double* c) {
    if (m == 0 || n == 0) {
        return;
    }
    cl_kernel kernel = tutti::opencl_kernel("gemm_tiles");
    cl_uint index = 0;
    for (const cl_int extent : {m, n, k}) {
        check(clSetKernelArg(kernel, index++, sizeof extent, &extent));
    }
    for (const void* buffer : std::initializer_list<const void*>{a, b, c}) {
        check(clSetKernelArg(kernel, index++, sizeof(cl_mem), static_cast<const void*>(&buffer)));
    }
    const std::array group{side, side};
    const std::array grid{items_covering(n), items_covering(m)};
    check(clEnqueueNDRangeKernel(tutti::opencl_queue(), kernel, 2, nullptr, grid.data(), group.data(), 0,
                                 nullptr, nullptr));
}
