#include <tutti/variant.h>

#include <cstdlib>

#include "gpu_rows.hpp"

__global__ void axpy_kernel(unsigned a, const unsigned* x, unsigned* y) {
    y[blockIdx.x] += a * x[blockIdx.x];
}

__global__ void ramp_kernel(unsigned first, unsigned* y) {
    y[blockIdx.x] = first + blockIdx.x;
}

__global__ void blend_kernel(const unsigned* x, unsigned* y) {
    y[blockIdx.x] = 3 * y[blockIdx.x] + x[blockIdx.x];
}

void axpy_cuda(int n, unsigned a, const unsigned* x, unsigned* y) {
    axpy_kernel<<<n, 1>>>(a, x, y);
}

void ramp_cuda(int n, unsigned first, unsigned* y) {
    ramp_kernel<<<n, 1, 0, tutti::cuda_stream()>>>(first, y);
}

void blend_cuda(int rows, int cols, const unsigned* x, unsigned* y) {
    blend_kernel<<<rows * cols, 1, 0, tutti::cuda_stream()>>>(x, y);
}

namespace {

void copy_with_cuda(unsigned* to, int to_stride, const unsigned* from, int from_stride, int rows, int cols) {
    constexpr std::size_t size = sizeof(unsigned);
    if (cudaMemcpy2D(to, to_stride * size, from, from_stride * size, cols * size, rows, cudaMemcpyDefault) !=
        cudaSuccess) {
        std::abort();
    }
}

[[maybe_unused]] const CopyRows offered = copy_gpu_rows = copy_with_cuda;

}  // namespace
