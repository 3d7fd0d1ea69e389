// Stands before every module. The kernels are OpenCL C, and this lets nvcc read them too.
// For OpenCL the host defines the first six macros, from the device's Traits.

#ifdef __CUDACC__

#define HAS_DOUBLE 1
#define HAS_IMAGES 1
#define HAS_LOCAL_MEMORY 1
#define STREAM_WIDTH 4
#define FLOAT_WIDTH 1
#define DOUBLE_WIDTH 1

#define KERNEL extern "C" __global__ void
#define FUNCTION __device__ inline
#define GLOBAL
#define LOCAL __shared__
#define CONSTANT __constant__
#define IMAGE cudaTextureObject_t
#define TEXEL(image, x, y) tex2D<uint>(image, x, y)
#define BARRIER() __syncthreads()

#define ITEM (blockIdx.x * blockDim.x + threadIdx.x)
#define ITEM_IN_GROUP threadIdx.x
#define GROUP blockIdx.x
#define GROUP_SIZE blockDim.x

#define atomic_add atomicAdd

typedef unsigned int uint;

// CUDA's own vectors have no arithmetic. Like them, these have up to four lanes, and load as one.
template <class Lane, int width>
struct alignas(sizeof(Lane) * width < 16 ? sizeof(Lane) * width : 16) Vector {
    Lane lanes[width];

    Vector() = default;
    __device__ explicit Vector(Lane value) {
        for (Lane& lane : lanes) {
            lane = value;
        }
    }
};

#define LANE_BY_LANE(name, parameters, value)        \
    template <class Lane, int width>                 \
    __device__ Vector<Lane, width> name parameters { \
        Vector<Lane, width> result;                  \
        for (int at = 0; at < width; ++at) {         \
            result.lanes[at] = value;                \
        }                                            \
        return result;                               \
    }
#define UNARY(name, scalar) LANE_BY_LANE(name, (Vector<Lane, width> x), scalar(x.lanes[at]))
#define BINARY(name, value) LANE_BY_LANE(name, (Vector<Lane, width> x, Vector<Lane, width> y), value)

UNARY(operator-, -)
UNARY(sqrt, sqrt)
UNARY(sin, sin)
UNARY(exp, exp)
UNARY(log, log)
UNARY(native_sin, __sinf)
UNARY(native_exp, __expf)
UNARY(native_log, __logf)
BINARY(operator+, x.lanes[at] + y.lanes[at])
BINARY(operator*, x.lanes[at] * y.lanes[at])
BINARY(operator/, x.lanes[at] / y.lanes[at])
BINARY(native_divide, __fdividef(x.lanes[at], y.lanes[at]))

// This instruction has no intrinsic.
FUNCTION float approximate_sqrt(float x) {
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
UNARY(native_sqrt, approximate_sqrt)

#define VECTORS_OF(type)               \
    typedef Vector<type, 1> type##_x1; \
    typedef Vector<type, 2> type##_x2; \
    typedef Vector<type, 4> type##_x4;
#define FOR_EACH_WIDTH(define, a, b, c) define(1, a, b, c) define(2, a, b, c) define(4, a, b, c)

#else

#if HAS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define KERNEL __kernel void
#define FUNCTION static inline
#define GLOBAL __global
#define LOCAL __local
#define CONSTANT __constant
#define IMAGE __read_only image2d_t
#define TEXEL(image, column, row) read_imageui(image, (int2)(column, row)).x
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)

#define ITEM get_global_id(0)
#define ITEM_IN_GROUP get_local_id(0)
#define GROUP get_group_id(0)
#define GROUP_SIZE get_local_size(0)

#define VECTORS_OF(type)       \
    typedef type type##_x1;    \
    typedef type##2 type##_x2; \
    typedef type##4 type##_x4; \
    typedef type##8 type##_x8; \
    typedef type##16 type##_x16;
#define FOR_EACH_WIDTH(define, a, b, c) \
    define(1, a, b, c) define(2, a, b, c) define(4, a, b, c) define(8, a, b, c) define(16, a, b, c)

#endif

#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

VECTORS_OF(uint)
VECTORS_OF(float)
#if HAS_DOUBLE
VECTORS_OF(double)
#endif

// The same as the host's in checking.hpp, and a macro so that it can fill a constant table.
#define FOLDED(word) ((word) ^ ((word) >> 15))
#define SCRAMBLED(index) FOLDED(FOLDED(((uint)(index) + 1u) * 2654435761u) * 2246822519u)
