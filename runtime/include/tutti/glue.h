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
    TUTTI_OVERWRITE, /* every element in the extent is written, so none is uploaded */
    TUTTI_RESULT     /* not an operand: the trampoline stores the return value here, and the call blocks */
} tutti_access;

typedef enum tutti_role { TUTTI_PLAIN, TUTTI_CSR_OFFSETS, TUTTI_CSR_COLUMNS } tutti_role;

/* What an operand's elements are made of, for training to fill them and verification to compare them. */
typedef enum tutti_numbers {
    TUTTI_BYTES,
    TUTTI_SIGNED,
    TUTTI_UNSIGNED,
    TUTTI_FLOATS,
    TUTTI_DOUBLES,
    TUTTI_LONG_DOUBLES
} tutti_numbers;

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
    tutti_numbers numbers;
    uint32_t shape; /* a hash of the numbers that its extents were computed from, if a `prepare` names it */
} tutti_argument;

/* A trampoline: unpacks one argument for each parameter, and calls the author's function. */
typedef void (*tutti_entry)(const tutti_argument* arguments);

typedef struct tutti_parameter {
    const char* name;
    tutti_access access;
    tutti_role role;
    int csr_first; /* the index base that training gives CSR offsets and columns */
    /* Zero unless variants are told this matrix's row stride. Matrices of one group are told one stride. */
    int stride_group;
} tutti_parameter;

typedef struct tutti_opencl {
    const char* source; /* every kernel file of the variant, joined */
    /* PEPPHER's convention: these globals are set while the variant runs. Each may be null. */
    const char* kernel_name;
    void** program_global;
    void** kernel_global;
    void** queue_global;
    const char* options; /* for the kernels' build, such as "-DT=float -DBLOCK=64"; or null */
} tutti_opencl;

typedef struct tutti_variant {
    const char* name; /* with tunables, as in "blur_cuda:BLOCK=64"; the part before a colon names them all */
    tutti_target target;
    const char* fingerprint; /* hexadecimal hash of its code, its flags and the interface */
    tutti_entry run;
    tutti_entry prepare;          /* or null */
    const size_t* prepare_inputs; /* indices of the parameters whose change undoes `prepare` */
    size_t prepare_input_count;
    const tutti_opencl* opencl;  /* or null */
    int is_async;                /* a CUDA variant that only enqueues on tutti_cuda_stream() */
    const char* constraints;     /* as their author wrote them, for messages; or null */
    int (*suits_platform)(void); /* those of them that name no parameter, asked once; or null */
    int links_library;           /* such as a BLAS, and so is presumed to come near its device's peak */
    int asks_for_start; /* its sources name tutti_part_start, so items must stay in the caller's order */
} tutti_variant;

typedef enum tutti_meaning {
    TUTTI_SIZE,    /* time is taken to depend on it */
    TUTTI_HINT,    /* an integer that nothing declares: samples show whether it matters */
    TUTTI_CATEGORY /* each value has models of its own */
} tutti_meaning;

/* For a size that may be a fraction. Models count zero as one, which suits only whole numbers. */
static inline double tutti_fraction(double size) {
    return size > 0 || size < 0 ? size : 1e-6;
}

typedef struct tutti_context_item {
    const char* name;
    tutti_meaning meaning;
} tutti_context_item;

typedef struct tutti_interface {
    const char* name;
    const tutti_parameter* parameters;
    size_t parameter_count;
    const tutti_context_item* context;
    size_t context_count;
    const tutti_variant* variants;
    size_t variant_count;
    void** state;         /* a null pointer of the glue's, for the runtime's own use */
    const char* instance; /* of a template, its arguments, as in "float, int"; or null */
    double tolerance;     /* negative if none is declared */
    int counts_flops;     /* a call's context is followed by one more number: its arithmetic */
    int has_costs;        /* it declares what each item of its split costs */
} tutti_interface;

/* Glue announces each interface before main, so that the runtime starts only the devices in use. */
void tutti_register(const tutti_interface* interface);

/* A file of models that is built into the program. */
typedef struct tutti_models {
    const char* interface; /* with a template's arguments; empty, like the next two, for links */
    const char* variant;
    const char* fingerprint; /* without the digits for flags given to make */
    const char* const* text; /* in pieces, since C limits a string's length; null ends them */
} tutti_models;

/* Glue announces these before main too. They serve where the store has nothing. */
void tutti_register_models(const tutti_models* files, size_t count);

/* Likewise, in pieces, the description of the platform that the program was composed for. */
void tutti_register_platform(const char* const* text);

/* Runs one call. `allowed` is null, or says for each variant whether its constraints on the arguments hold.
 * On a fault it prints the message and exits with status 1. */
void tutti_call(const tutti_interface* interface, const tutti_argument* arguments, const double* context,
                const unsigned char* allowed);

typedef enum tutti_axis {
    TUTTI_ROWS,
    TUTTI_COLS,    /* also a vector's elements */
    TUTTI_CSR_ROWS /* of the values of a sparse matrix: whole rows, in as many blocks as its entries make */
} tutti_axis;

/* One axis of one operand, cut into floor(extent / block size) blocks that differ by at most one. */
typedef struct tutti_cut {
    size_t operand;
    tutti_axis axis;
    int loop;    /* 0 or 1: which of the call's two block indices it follows */
    int is_free; /* Tutti chooses the blocks, and ignores the block size */
    size_t
        csr_offsets; /* for TUTTI_CSR_ROWS, the other two arrays. A block's offsets start at the base again */
    size_t csr_columns;
} tutti_cut;

/* An integer value that tells the variant the extent of its block of an operand. */
typedef struct tutti_shape {
    size_t value;
    size_t operand;
    tutti_axis axis; /* TUTTI_CSR_ROWS names the offsets, and gives one less than their number */
} tutti_shape;

typedef struct tutti_partition {
    const tutti_cut* cuts;
    size_t cut_count;
    const tutti_shape* shapes;
    size_t shape_count;
    /* Fills in a block's context, and sets `allowed` to zero for each variant whose constraints fail. It may
     * read the values in `arguments`, but no operand's elements. */
    void (*describe)(const tutti_argument* arguments, double* context, unsigned char* allowed);
} tutti_partition;

/* As tutti_call, with one call for each block or pair of blocks. There is a block size for each cut; one
 * that is not positive, or exceeds the extent, makes one block. */
void tutti_call_in_blocks(const tutti_interface* interface, const tutti_argument* arguments,
                          const tutti_partition* partition, const int64_t* block_sizes);

/* An operand that has something for each item of a split. */
typedef struct tutti_share {
    size_t operand;
    tutti_axis axis;
    int has_surplus; /* as in x[n + 1]: each part gets as many more. Otherwise items have equally many */
    /* For TUTTI_CSR_ROWS: the other two arrays, and the value that counts the entries, or else -1. */
    size_t csr_offsets;
    size_t csr_columns;
    ptrdiff_t csr_count;
} tutti_share;

typedef enum tutti_fold { TUTTI_SUM, TUTTI_MIN, TUTTI_MAX } tutti_fold;

typedef struct tutti_reduction {
    size_t operand;
    tutti_fold fold;
} tutti_reduction;

typedef struct tutti_split {
    size_t extent; /* the value that counts the items */
    const tutti_share* shares;
    size_t share_count;
    const tutti_reduction* reductions;
    size_t reduction_count;
    void (*describe)(const tutti_argument* arguments, double* context, unsigned char* allowed); /* as above */
    int64_t (*halo)(const tutti_argument* arguments); /* the widest, in items; or null */
    /* Fills in the costs of `count` items from `first` on; or null. It reads `cost_inputs`, on the host. */
    void (*costs)(const tutti_argument* arguments, int64_t first, int64_t count, float* costs);
    const size_t* cost_inputs;
    size_t cost_input_count;
} tutti_split;

/* As tutti_call, for a call that may be cut into parts. */
void tutti_call_or_split(const tutti_interface* interface, const tutti_argument* arguments,
                         const double* context, const unsigned char* allowed, const tutti_split* split);

static inline tutti_argument tutti_matrix_argument(const void* data, size_t element_bytes, int64_t rows,
                                                   int64_t cols, int64_t row_stride) {
    tutti_argument argument = {(void*)data, 0, element_bytes, rows, cols, row_stride, -1, -1, TUTTI_BYTES, 0};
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

static inline tutti_argument tutti_made_of(tutti_numbers numbers, tutti_argument argument) {
    argument.numbers = numbers;
    return argument;
}

void tutti_add_to_shape(tutti_argument* operand, double number);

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

/* The whole of a training program, which also verifies. Returns the exit status. */
int tutti_train(int argc, char** argv, const tutti_training* plans, size_t plan_count);

#ifdef __cplusplus
}

namespace tutti {
namespace detail {
/* As their namesakes above, but a fault is thrown as a tutti::Error. */
void call(const tutti_interface* interface, const tutti_argument* arguments, const double* context,
          const unsigned char* allowed);
void call_in_blocks(const tutti_interface* interface, const tutti_argument* arguments,
                    const tutti_partition* partition, const int64_t* block_sizes);
void call_or_split(const tutti_interface* interface, const tutti_argument* arguments, const double* context,
                   const unsigned char* allowed, const tutti_split* split);
}  // namespace detail
}  // namespace tutti

#define TUTTI_CALL ::tutti::detail::call
#define TUTTI_CALL_IN_BLOCKS ::tutti::detail::call_in_blocks
#define TUTTI_CALL_OR_SPLIT ::tutti::detail::call_or_split
#else
#define TUTTI_CALL tutti_call
#define TUTTI_CALL_IN_BLOCKS tutti_call_in_blocks
#define TUTTI_CALL_OR_SPLIT tutti_call_or_split
#endif

#endif
