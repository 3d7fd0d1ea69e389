#include <tutti/variant.h>

#include "saxpy.hpp"

__global__ void saxpy_items(Real a, const Real* x, Real* y) {
    y[blockIdx.x] += a * x[blockIdx.x];
}

#pragma tutti variant(saxpy) async when(n > 0)
void saxpy_cuda(int n, Real a, const Real* x, Real* y) {
    saxpy_items<<<n, 1, 0, tutti::cuda_stream()>>>(a, x, y);
}
