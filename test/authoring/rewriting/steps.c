/* On a device, so that a wrong region shows as a stale value. */
#include <CL/cl.h>
#include <tutti/variant.h>

static void launch(const char* name, int n, const void* first, const void* second, size_t items) {
    cl_kernel kernel = tutti_opencl_kernel(name);
    clSetKernelArg(kernel, 0, sizeof n, &n);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &first);
    clSetKernelArg(kernel, 2, sizeof(cl_mem), &second);
    clEnqueueNDRangeKernel(tutti_opencl_queue(), kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

#pragma tutti variant(step) target(opencl)
void step_opencl(int n, const int* x, int* y) {
    launch("step_items", n, x, y, (size_t)n);
}

#pragma tutti variant(bump) target(opencl)
void bump_opencl(int n, int* y) {
    launch("step_items", n, y, y, (size_t)n);
}

#pragma tutti variant(total) target(opencl)
void total_opencl(int n, const int* x, int* sum) {
    launch("add_items", n, x, sum, 1);
}

/* For operands that overlap. */
#pragma tutti variant(step)
void step_cpu(int n, const int* x, int* y) {
    for (int i = 0; i < n; ++i) {
        y[i] = (3 * x[i] + 1) % 1009;
    }
}
