#include <tutti/variant.h>

#include "churn.hpp"
#include "churned.h"

__global__ void churn_items(int n, const int* steps, const unsigned* seeds, unsigned* states) {
    const long item = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (item < n) {
        states[item] = churned(seeds[item], steps[item]);
    }
}

#pragma tutti variant(churn) target(cuda) async
void churn_cuda(int n, const int* steps, const unsigned* seeds, unsigned* states) {
    constexpr int threads = 128;
    churn_items<<<n / threads + 1, threads, 0, tutti::cuda_stream()>>>(n, steps, seeds, states);
}
