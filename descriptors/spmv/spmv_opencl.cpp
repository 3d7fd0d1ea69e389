#include <CL/cl.h>

#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <string>

#include "rows.hpp"
#include "tutti/variant.h"

void spmv_opencl(int rows, int /*cols*/, int nnz, const double* values, const int* row_offsets,
                 const int* col_indices, const double* x, double* y) {
    if (rows == 0) {
        return;
    }
    const auto check = [](cl_int status) {
        if (status != CL_SUCCESS) {
            throw std::runtime_error("OpenCL error " + std::to_string(status) + " in launching spmv_rows");
        }
    };
    const int lanes = lanes_per_row(rows, nnz);
    cl_kernel kernel = tutti::opencl_kernel("spmv_rows");
    check(clSetKernelArg(kernel, 0, sizeof rows, &rows));
    check(clSetKernelArg(kernel, 1, sizeof lanes, &lanes));
    cl_uint index = 2;
    for (const void* buffer : std::initializer_list<const void*>{values, row_offsets, col_indices, x, y}) {
        check(clSetKernelArg(kernel, index++, sizeof(cl_mem), static_cast<const void*>(&buffer)));
    }
    const std::size_t group = 128;  // GROUP in spmv_rows.cl
    const std::size_t grid = (static_cast<std::size_t>(rows) * lanes + group - 1) / group * group;
    check(clEnqueueNDRangeKernel(tutti::opencl_queue(), kernel, 1, nullptr, &grid, &group, 0, nullptr,
                                 nullptr));
}
