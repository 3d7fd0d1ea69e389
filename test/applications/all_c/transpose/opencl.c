#include <CL/cl.h>
#include <tutti/variant.h>

void transpose_opencl(size_t rows, size_t cols, double* from, int width, double* to) {
    cl_kernel kernel = tutti_opencl_kernel("transpose");
    const size_t items[] = {rows, cols};
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &from);
    clSetKernelArg(kernel, 1, sizeof width, &width);
    clSetKernelArg(kernel, 2, sizeof(cl_mem), &to);
    if (clEnqueueNDRangeKernel(tutti_opencl_queue(), kernel, 2, NULL, items, NULL, 0, NULL, NULL) !=
        CL_SUCCESS) {
        tutti_fail("the kernel did not start");
    }
}
