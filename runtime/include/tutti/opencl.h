/* Launches a kernel of an OpenCL variant, from C99. <tutti/opencl.hpp> does so from C++.
 *
 *     const tutti_grid grid = {1, {n}, {BLOCK}};
 *     const tutti_kernel_argument arguments[] = {tutti_kernel_value(&n, sizeof n), tutti_kernel_buffer(x),
 *                                                tutti_kernel_local(BLOCK * sizeof(float))};
 *     if (!tutti_opencl_launch("add_groups", grid, arguments, 3)) return;
 */
#ifndef TUTTI_OPENCL_H
#define TUTTI_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "tutti/variant.h"

/* The items are rounded up to whole groups, so a kernel must test its index. With none, nothing is launched.
 */
typedef struct tutti_grid {
    unsigned dimensions; /* 1 to 3 */
    int64_t items[3];
    int64_t group[3]; /* all zero lets the driver choose, and then nothing is rounded */
} tutti_grid;

typedef enum tutti_kernel_argument_kind {
    TUTTI_KERNEL_VALUE,
    TUTTI_KERNEL_INTEGER, /* values of which more is known */
    TUTTI_KERNEL_REAL,
    TUTTI_KERNEL_BUFFER,
    TUTTI_KERNEL_LOCAL
} tutti_kernel_argument_kind;

typedef struct tutti_kernel_argument {
    tutti_kernel_argument_kind kind;
    const void* pointer;
    size_t bytes;
} tutti_kernel_argument;

/* The value must have the size of the kernel's parameter, and last until the launch. */
static inline tutti_kernel_argument tutti_kernel_value(const void* value, size_t bytes) {
    const tutti_kernel_argument argument = {TUTTI_KERNEL_VALUE, value, bytes};
    return argument;
}

/* An operand, scratch memory, or any other cl_mem. */
static inline tutti_kernel_argument tutti_kernel_buffer(const void* buffer) {
    const tutti_kernel_argument argument = {TUTTI_KERNEL_BUFFER, buffer, sizeof(cl_mem)};
    return argument;
}

/* For a __local pointer: this much memory in each group. */
static inline tutti_kernel_argument tutti_kernel_local(size_t bytes) {
    const tutti_kernel_argument argument = {TUTTI_KERNEL_LOCAL, NULL, bytes > 0 ? bytes : 1};
    return argument;
}

/* The steps of a launch. Each returns zero once it has put the reason into `fault`. */

typedef struct tutti_launch_fault {
    char text[512];
} tutti_launch_fault;

#define TUTTI_LAUNCH_FAULT(...) ((void)snprintf(fault->text, sizeof fault->text, __VA_ARGS__), 0)

/* A driver would take a number for a buffer, or an int for a float, as long as the sizes agree. Null if the
 * argument suits, or if the driver does not tell. */
static inline const char* tutti_launch_mismatch(cl_kernel kernel, cl_uint index,
                                                tutti_kernel_argument_kind kind) {
    cl_kernel_arg_address_qualifier space = 0;
    char type[16] = "";
    if (clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL) !=
        CL_SUCCESS) {
        return NULL;
    }
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
        return kind == TUTTI_KERNEL_LOCAL ? NULL : "is __local; pass an amount of local memory";
    }
    if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
        return kind == TUTTI_KERNEL_BUFFER ? NULL : "is a pointer; pass an operand or scratch memory";
    }
    if (kind == TUTTI_KERNEL_LOCAL || kind == TUTTI_KERNEL_VALUE ||
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL) != CL_SUCCESS) {
        return kind == TUTTI_KERNEL_LOCAL ? "is not __local; pass a value" : NULL;
    }
    if (strcmp(type, "float") == 0 || strcmp(type, "double") == 0) {
        return kind == TUTTI_KERNEL_REAL ? NULL : "is a real number; pass one";
    }
    if (strcmp(type + (type[0] == 'u'), "int") == 0 || strcmp(type + (type[0] == 'u'), "long") == 0) {
        return kind == TUTTI_KERNEL_INTEGER ? NULL : "is an integer; pass one";
    }
    return NULL;
}

static inline int tutti_launch_argument(const char* name, cl_kernel kernel, cl_uint index,
                                        tutti_kernel_argument argument, tutti_launch_fault* fault) {
    const void* value =
        argument.kind == TUTTI_KERNEL_BUFFER ? (const void*)&argument.pointer : argument.pointer;
    const char* mismatch = tutti_launch_mismatch(kernel, index, argument.kind);
    const cl_int status =
        mismatch != NULL ? CL_INVALID_ARG_VALUE : clSetKernelArg(kernel, index, argument.bytes, value);
    char parameter[128] = "?";
    if (status == CL_SUCCESS) {
        return 1;
    }
    /* If the driver does not tell, the question mark stays. */
    (void)clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof parameter, parameter, NULL);
    if (mismatch != NULL) {
        return TUTTI_LAUNCH_FAULT("kernel '%s': argument %u, '%s', %s", name, index + 1, parameter, mismatch);
    }
    if (status == CL_INVALID_ARG_SIZE) {
        return TUTTI_LAUNCH_FAULT(
            "kernel '%s': argument %u, '%s', does not have %zu bytes; pass its own type", name, index + 1,
            parameter, argument.bytes);
    }
    return TUTTI_LAUNCH_FAULT("kernel '%s': argument %u, '%s', gives OpenCL error %d", name, index + 1,
                              parameter, status);
}

/* Null on a fault, which makes any question about it fail too. */
static inline cl_device_id tutti_launch_device(void) {
    cl_device_id device = NULL;
    const cl_int status = clGetCommandQueueInfo(tutti_opencl_queue(), CL_QUEUE_DEVICE, sizeof(cl_device_id),
                                                (void*)&device, NULL);
    return status == CL_SUCCESS ? device : NULL;
}

static inline int tutti_launch_arguments(const char* name, cl_kernel kernel,
                                         const tutti_kernel_argument* arguments, size_t count,
                                         tutti_launch_fault* fault) {
    cl_uint expected = 0;
    cl_ulong most_local_bytes = 0;
    cl_ulong with_own_arrays = 0;
    size_t local_bytes = 0;
    const cl_int status = clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof expected, &expected, NULL);
    if (status != CL_SUCCESS) {
        return TUTTI_LAUNCH_FAULT("kernel '%s': counting its arguments gives OpenCL error %d", name, status);
    }
    if (expected != count) {
        return TUTTI_LAUNCH_FAULT("kernel '%s' takes %u arguments, and is given %zu", name, expected, count);
    }
    for (cl_uint i = 0; i < expected; ++i) {
        if (!tutti_launch_argument(name, kernel, i, arguments[i], fault)) {
            return 0;
        }
        local_bytes += arguments[i].kind == TUTTI_KERNEL_LOCAL ? arguments[i].bytes : 0;
    }
    /* Not every driver checks this. */
    if (local_bytes > 0 &&
        clGetKernelWorkGroupInfo(kernel, tutti_launch_device(), CL_KERNEL_LOCAL_MEM_SIZE,
                                 sizeof with_own_arrays, &with_own_arrays, NULL) == CL_SUCCESS &&
        with_own_arrays > local_bytes) {
        local_bytes = (size_t)with_own_arrays;
    }
    if (local_bytes > 0 &&
        clGetDeviceInfo(tutti_launch_device(), CL_DEVICE_LOCAL_MEM_SIZE, sizeof most_local_bytes,
                        &most_local_bytes, NULL) == CL_SUCCESS &&
        local_bytes > most_local_bytes) {
        return TUTTI_LAUNCH_FAULT("kernel '%s' needs %zu bytes of local memory, and the device has %zu", name,
                                  local_bytes, (size_t)most_local_bytes);
    }
    return 1;
}

static inline int tutti_launch_grid(const char* name, cl_kernel kernel, tutti_grid grid,
                                    tutti_launch_fault* fault) {
    const int has_group = grid.group[0] != 0 || grid.group[1] != 0 || grid.group[2] != 0;
    size_t items[3] = {1, 1, 1};
    size_t group[3] = {1, 1, 1};
    size_t largest_group = 0;
    cl_int status = CL_SUCCESS;
    if (grid.dimensions < 1 || grid.dimensions > 3) {
        return TUTTI_LAUNCH_FAULT("kernel '%s' is given %u dimensions; use 1, 2 or 3", name, grid.dimensions);
    }
    for (unsigned i = 0; i < grid.dimensions; ++i) {
        if (grid.items[i] <= 0) {
            return 1;
        }
    }
    for (unsigned i = 0; i < 3; ++i) {
        if (has_group && (i < grid.dimensions ? grid.group[i] <= 0 : grid.group[i] != 0)) {
            return TUTTI_LAUNCH_FAULT("kernel '%s': its group needs a positive size in each of %u dimensions",
                                      name, grid.dimensions);
        }
        group[i] = grid.group[i] > 0 ? (size_t)grid.group[i] : 1;
        items[i] = ((size_t)grid.items[i] + group[i] - 1) / group[i] * group[i];
    }
    status = clEnqueueNDRangeKernel(tutti_opencl_queue(), kernel, grid.dimensions, NULL, items,
                                    has_group ? group : NULL, 0, NULL, NULL);
    if ((status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE) &&
        clGetKernelWorkGroupInfo(kernel, tutti_launch_device(), CL_KERNEL_WORK_GROUP_SIZE,
                                 sizeof largest_group, &largest_group, NULL) == CL_SUCCESS) {
        return TUTTI_LAUNCH_FAULT(
            "kernel '%s' cannot have groups of %zu x %zu x %zu; the most items here are %zu", name, group[0],
            group[1], group[2], largest_group);
    }
    return status == CL_SUCCESS
               ? 1
               : TUTTI_LAUNCH_FAULT("kernel '%s': its launch gives OpenCL error %d", name, status);
}

static inline int tutti_launch_steps(const char* name, tutti_grid grid,
                                     const tutti_kernel_argument* arguments, size_t count,
                                     tutti_launch_fault* fault) {
    cl_kernel kernel = tutti_opencl_kernel(name);
    if (kernel == NULL) {
        return TUTTI_LAUNCH_FAULT("there is no kernel '%s'; define it in one of the variant's files", name);
    }
    return tutti_launch_arguments(name, kernel, arguments, count, fault) &&
           tutti_launch_grid(name, kernel, grid, fault);
}

#undef TUTTI_LAUNCH_FAULT

/* Enqueues the variant's kernel of that name. Kernels run in order, and the call ends when the last has.
 * On a fault it marks the call as failed and returns zero. */
static inline int tutti_opencl_launch(const char* name, tutti_grid grid,
                                      const tutti_kernel_argument* arguments, size_t count) {
    tutti_launch_fault fault;
    if (!tutti_launch_steps(name, grid, arguments, count, &fault)) {
        tutti_fail(fault.text);
        return 0;
    }
    return 1;
}

#endif
