#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <tutti/variant.h>

#pragma tutti variant(shift) target(opencl) when(n > 0)
void shift_opencl(int n, float by, float* x) {
    cl_kernel kernel = tutti::opencl_kernel("shift_items");
    const auto items = static_cast<size_t>(n);
    clSetKernelArg(kernel, 0, sizeof by, &by);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &x);
    clEnqueueNDRangeKernel(tutti::opencl_queue(), kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
}
