/* What generated glue and the runtime agree on. Programs do not use this header directly.
 *
 * Glue is constant tables, one trampoline a variant, and one inline wrapper an interface. The wrapper
 * evaluates extents where the caller's types and macros are visible, and hands everything to the runtime.
 * This header compiles as C99 and as C++11. */
#ifndef TUTTI_GLUE_H
#define TUTTI_GLUE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tutti_target { TUTTI_CPU, TUTTI_OPENMP, TUTTI_CUDA, TUTTI_OPENCL } tutti_target;

typedef enum tutti_access {
    TUTTI_VALUE, /* not an operand: copied with the call */
    TUTTI_READ,
    TUTTI_READWRITE, /* also PEPPHER's `write`, which keeps what a variant leaves alone */
    TUTTI_OVERWRITE  /* every element in the extent is written, so none is uploaded */
} tutti_access;

/* How training fills an operand when the interface has no `inputs` function. */
typedef enum tutti_filling {
    TUTTI_FILL_ZEROS, /* integers may be indices, so they are never random */
    TUTTI_FILL_FLOATS,
    TUTTI_FILL_DOUBLES,
    TUTTI_FILL_CSR_OFFSETS,
    TUTTI_FILL_CSR_COLUMNS
} tutti_filling;

typedef struct tutti_storage tutti_storage;

/* One argument of one call. A value is a single element; a vector is a single row. */
typedef struct tutti_argument {
    void* data;             /* a variant finds its device's address here: a cl_mem on OpenCL */
    tutti_storage* storage; /* the container that `data` points into, or null */
    size_t element_bytes;
    int64_t rows;
    int64_t cols;
    int64_t row_stride; /* in elements; a variant finds the stride of its own copy here */
    /* What the caller holds from `data` on. A flat array has no rows, and a bare pointer no cols: -1. */
    int64_t held_rows;
    int64_t held_cols;
} tutti_argument;

/* A trampoline: unpacks one argument for each parameter, and calls the author's function. */
typedef void (*tutti_entry)(const tutti_argument* arguments);

typedef struct tutti_parameter {
    const char* name;
    tutti_access access;
    tutti_filling filling;
    int csr_first;  /* the index base that training gives CSR offsets and columns */
    int has_stride; /* another parameter tells variants this matrix's row stride */
} tutti_parameter;

typedef struct tutti_opencl {
    const char* source; /* every kernel file of the variant, joined */
    /* PEPPHER's convention: these globals are set while the variant runs. Each may be null. */
    const char* kernel_name;
    void** program_global;
    void** kernel_global;
    void** queue_global;
} tutti_opencl;

typedef struct tutti_variant {
    const char* name;
    tutti_target target;
    const char* fingerprint; /* hexadecimal hash of its code, its flags and the interface */
    tutti_entry run;
    tutti_entry prepare;          /* or null */
    const size_t* prepare_inputs; /* indices of the parameters whose change undoes `prepare` */
    size_t prepare_input_count;
    const tutti_opencl* opencl; /* or null */
    int is_async;               /* a CUDA variant that only enqueues on tutti_cuda_stream() */
} tutti_variant;

typedef struct tutti_interface {
    const char* name;
    const tutti_parameter* parameters;
    size_t parameter_count;
    const char* const* context_names;
    size_t context_count;
    const tutti_variant* variants;
    size_t variant_count;
    void** state; /* a null pointer of the glue's, for the runtime's own use */
} tutti_interface;

/* Glue announces each interface before main, so that the runtime starts only the devices in use. */
void tutti_register(const tutti_interface* interface);

/* Runs one call. On a fault it prints the message and exits with status 1. */
void tutti_call(const tutti_interface* interface, tutti_argument* arguments, const double* context);

static inline tutti_argument tutti_matrix_argument(const void* data, size_t element_bytes, int64_t rows,
                                                   int64_t cols, int64_t row_stride) {
    tutti_argument argument = {(void*)data, 0, element_bytes, rows, cols, row_stride, -1, -1};
    if (row_stride < cols) {
        argument.row_stride = cols;
    }
    return argument;
}

static inline tutti_argument tutti_vector_argument(const void* data, size_t element_bytes, int64_t count) {
    return tutti_matrix_argument(data, element_bytes, 1, count, count);
}

static inline tutti_argument tutti_value_argument(const void* value, size_t bytes) {
    return tutti_vector_argument(value, bytes, 1);
}

typedef struct tutti_range {
    const char* parameter;
    double low;
    double high;
    double step; /* values are low + k * step; zero allows any real value */
} tutti_range;

/* How to train one interface. */
typedef struct tutti_training {
    const tutti_interface* interface;
    const tutti_range* ranges;
    size_t range_count;
    /* Calls the interface for one value from each range. Null where the interface cannot be trained. */
    void (*rehearse)(const double* values);
    int makes_operands;   /* zero: `rehearse` passes null operands, and the runtime makes them */
    const char* obstacle; /* why `rehearse` is null, with the remedy */
} tutti_training;

/* The whole of a training program: takes `--budget SECONDS`, and returns the exit status. */
int tutti_train(int argc, char** argv, const tutti_training* plans, size_t plan_count);

#ifdef __cplusplus
}

namespace tutti {
namespace detail {
/* As tutti_call, but a fault is thrown as a tutti::Error. */
void call(const tutti_interface* interface, tutti_argument* arguments, const double* context);
}  // namespace detail
}  // namespace tutti

#define TUTTI_CALL ::tutti::detail::call
#else
#define TUTTI_CALL tutti_call
#endif

#endif
