#include "../../../examples/ode/kernels/launch.hpp"
#include "tutti/variant.h"

static __global__ void nothing(double* /*x*/) {}

void launch_touch(cudaStream_t stream, double* x) {
    launch_kernel(nothing, 1, 1, stream, x);
}

void touch_cuda(int /*n*/, double* x) {
    launch_touch(tutti::cuda_stream(), x);
}
