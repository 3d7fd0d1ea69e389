#include "fault.h"

__global__ void add_kernel(int n, int written, const real* x, real* y, real* sums) {
    const int i = blockIdx.x;
    y[i] += x[i];
    if (i < written && i < n) {
        sums[i] = y[i];
    }
}

void add_cuda(int n, const real* x, real* y, real* sums) {
    const int launched = n + has_fault("device_after");
    add_kernel<<<launched, 1>>>(n, has_fault("device_half") ? n / 2 : n, x,
                                has_fault("device_crash") ? nullptr : y, sums);
}
