/* Enqueues an OpenCL kernel whose parameters are some buffers, then some integers. */
#pragma once

#include <starpu.h>
#include <starpu_opencl.h>
#include <tutti/variant.h>

static void launch(const char* name, size_t items, unsigned buffer_count, const void* const* buffers,
                   unsigned number_count, const int* numbers) {
    cl_kernel kernel = tutti_opencl_kernel(name);
    for (unsigned i = 0; i < buffer_count; ++i) {
        clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]);
    }
    for (unsigned i = 0; i < number_count; ++i) {
        clSetKernelArg(kernel, buffer_count + i, sizeof(int), &numbers[i]);
    }
    if (clEnqueueNDRangeKernel(tutti_opencl_queue(), kernel, 1, NULL, &items, NULL, 0, NULL, NULL) !=
        CL_SUCCESS) {
        tutti_fail("the kernel was not enqueued");
    }
}
