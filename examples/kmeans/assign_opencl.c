#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <tutti/variant.h>

#include "assign.h"

/* A kernel takes its buffers, up to the first null here, and then its numbers, up to the first zero. An
 * operand's pointer is its cl_mem, and so is what tutti_scratch or tutti_keep_memory gives. */
struct Arguments {
    const void* buffers[4];
    int numbers[5];
};

static void enqueue(const char* name, size_t items, struct Arguments arguments) {
    cl_kernel kernel = tutti_opencl_kernel(name);
    cl_uint index = 0;
    int refusals = 0;
    for (const void** buffer = arguments.buffers; *buffer != NULL; ++buffer) {
        refusals += clSetKernelArg(kernel, index++, sizeof(cl_mem), (const void*)buffer) != CL_SUCCESS;
    }
    for (const int* number = arguments.numbers; *number != 0; ++number) {
        refusals += clSetKernelArg(kernel, index++, sizeof(int), number) != CL_SUCCESS;
    }
    const size_t group = 64;
    const size_t grid = (items + group - 1) / group * group;
    if (refusals > 0 || clEnqueueNDRangeKernel(tutti_opencl_queue(), kernel, 1, NULL, &grid, &group, 0, NULL,
                                               NULL) != CL_SUCCESS) {
        tutti_fail("OpenCL refused to run a kernel");
    }
}

/* Runs once on each device, and again only if the points change. */
void transpose_opencl(int count, int dimensions, int clusters, const float* points, const float* centres,
                      int* labels, double* totals) {
    (void)clusters, (void)centres, (void)labels, (void)totals;
    void* by_axis = tutti_keep_memory(sizeof(float) * count * dimensions);
    if (by_axis != NULL) {
        enqueue("transpose", count, (struct Arguments){{points, by_axis}, {count, dimensions}});
    }
}

#pragma tutti variant(assign) target(opencl) prepare(transpose_opencl : points)
#pragma tutti variant when(count > 0 && dimensions > 0 && clusters > 0)
void assign_opencl(int count, int dimensions, int clusters, const float* points, const float* centres,
                   int* labels, double* totals) {
    const int entries = clusters * (dimensions + 1);
    const int chunks = count < 1024 * 1024 ? count / 1024 + 1 : 1024;
    void* partials = tutti_scratch(sizeof(double) * chunks * entries);
    if (partials == NULL) {
        return; /* Tutti reports it */
    }
    enqueue("label_points", count,
            (struct Arguments){{tutti_prepared(), centres, labels}, {count, dimensions, clusters}});
    enqueue("add_points", (size_t)chunks * (dimensions + 1),
            (struct Arguments){{points, labels, partials}, {count, dimensions, clusters, chunks}});
    enqueue("add_chunks", entries, (struct Arguments){{partials, totals}, {entries, chunks}});
}
