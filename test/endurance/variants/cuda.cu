#include <tutti/variant.h>

#define NAMED(interface) interface##_cuda

template <auto Work, class... Arguments>
__global__ void on_each_item(int items, Arguments... arguments) {
    const int item = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (item < items) {
        Work(item, item + 1, arguments...);
    }
}

template <auto Work, class... Arguments>
static void spread(int items, Arguments... arguments) {
    on_each_item<Work><<<items / 128 + 1, 128, 0, tutti::cuda_stream()>>>(items, arguments...);
}

#include "common.hpp"

void scale_add_cuda(int n, double factor, const unsigned* x, unsigned* y) {
    spread<work::scale_add>(n, static_cast<unsigned>(factor), x, y);
}

__global__ void add_up(int n, const unsigned* x, unsigned* sum) {
    const int item = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (item < n) {
        atomicAdd(sum, x[item]);
    }
}

void total_cuda(int n, const unsigned* x, unsigned* sum) {
    add_up<<<n / 128 + 1, 128, 0, tutti::cuda_stream()>>>(n, x, sum);
}
