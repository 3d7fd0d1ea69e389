#include <CL/cl.h>
#include <tutti/variant.h>

#pragma tutti variant(saxpy) target(opencl) when(n > 0)
void saxpy_opencl(int n, float a, const float* x, float* y) {
    cl_kernel kernel = tutti::opencl_kernel("saxpy_items");
    const auto items = static_cast<size_t>(n);
    clSetKernelArg(kernel, 0, sizeof a, &a);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &x);
    clSetKernelArg(kernel, 2, sizeof(cl_mem), &y);
    clEnqueueNDRangeKernel(tutti::opencl_queue(), kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
}
