#include <tutti/variant.h>

__global__ void shift_items(float by, float* x) {
    x[blockIdx.x] += by;
}

#pragma tutti variant(shift) async when(n > 0)
void shift_cuda(int n, float by, float* x) {
    shift_items<<<n, 1, 0, tutti::cuda_stream()>>>(by, x);
}
