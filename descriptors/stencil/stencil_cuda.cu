#include "../common/cuda.hpp"
#include "../common/sizes.hpp"
#include "strip.h"

namespace {

constexpr unsigned block_threads = 256;

__global__ void __launch_bounds__(block_threads)
    stencil_strips(unsigned rows, unsigned cols, double centre, double neighbour,
                   const double* __restrict__ in, double* __restrict__ out) {
    stencil_strip(size_t{blockIdx.x} * block_threads + threadIdx.x, rows, cols, centre, neighbour, in, out);
}

}  // namespace

void stencil_cuda(int rows, int cols, double centre, double neighbour, const double* in, double* out) {
    using namespace tutti::library;
    if (rows == 0 || cols == 0) {
        return;
    }
    const auto blocks =
        static_cast<unsigned>(divide_up(divide_up(rows, STENCIL_STRIP_ROWS) * cols, block_threads));
    stencil_strips<<<blocks, block_threads, 0, tutti::cuda_stream()>>>(rows, cols, centre, neighbour, in,
                                                                       out);
    check_cuda(cudaGetLastError());
}
