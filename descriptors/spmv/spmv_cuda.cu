// A few lanes share each row. A row that is long for so few would hold up the whole launch, so it is set
// aside, and its block's threads then all take it together. Sums are made in a fixed order.
#include <cuda_runtime.h>

#include "../common/cuda.hpp"
#include "rows.hpp"
#include "tutti/variant.h"

namespace {

constexpr unsigned block_threads = 256;
constexpr unsigned warp_threads = 32;
constexpr unsigned most_entries_per_lane = 32;

struct Product {
    const double* values;
    const int* row_offsets;
    const int* col_indices;
    const double* x;
    double* y;

    // Unsigned, because a step past the last entry may exceed INT_MAX.
    __device__ double partial_sum(unsigned first, unsigned end, unsigned step) const {
        double sum = 0;
        for (unsigned entry = first; entry < end; entry += step) {
            sum += __ldg(values + entry) * __ldg(x + __ldg(col_indices + entry));
        }
        return sum;
    }
};

/// The first of each group of `lanes` gets the group's total. The whole warp must call it.
__device__ double add_lanes(double sum, unsigned lanes) {
    for (unsigned distance = lanes / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(0xffffffffU, sum, distance, static_cast<int>(lanes));
    }
    return sum;
}

/// The whole block must call it.
__device__ void multiply_long_row(const Product& product, unsigned row) {
    constexpr unsigned warps = block_threads / warp_threads;
    __shared__ double warp_sums[warps];
    const unsigned first = product.row_offsets[row] + threadIdx.x;
    const double sum =
        add_lanes(product.partial_sum(first, product.row_offsets[row + 1], block_threads), warp_threads);
    if (threadIdx.x % warp_threads == 0) {
        warp_sums[threadIdx.x / warp_threads] = sum;
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        double total = 0;
        for (const double warp_sum : warp_sums) {
            total += warp_sum;
        }
        product.y[row] = total;
    }
    __syncthreads();
}

template <unsigned lanes>
__global__ void __launch_bounds__(block_threads) multiply(unsigned rows, Product product) {
    __shared__ unsigned long_rows[block_threads / lanes];
    __shared__ unsigned long_row_count;
    if (threadIdx.x == 0) {
        long_row_count = 0;
    }
    __syncthreads();

    // Threads past the last row go on with an empty one: the shuffles and barriers need them.
    const unsigned row = blockIdx.x * (block_threads / lanes) + threadIdx.x / lanes;
    const unsigned lane = threadIdx.x % lanes;
    const unsigned begin = row < rows ? __ldg(product.row_offsets + row) : 0;
    const unsigned end = row < rows ? __ldg(product.row_offsets + row + 1) : 0;
    const bool is_long = end - begin > lanes * most_entries_per_lane;
    const double sum = add_lanes(product.partial_sum(begin + lane, is_long ? begin : end, lanes), lanes);
    if (lane == 0 && row < rows) {
        if (is_long) {
            long_rows[atomicAdd(&long_row_count, 1U)] = row;
        } else {
            product.y[row] = sum;
        }
    }
    __syncthreads();

    for (unsigned index = 0; index < long_row_count; ++index) {
        multiply_long_row(product, long_rows[index]);
    }
}

/// Launches the kernel compiled for `wanted` lanes.
template <unsigned lanes = warp_threads>
void launch(unsigned wanted, unsigned rows, const Product& product) {
    if constexpr (lanes > 1) {
        if (wanted < lanes) {
            launch<lanes / 2>(wanted, rows, product);
            return;
        }
    }
    constexpr unsigned block_rows = block_threads / lanes;
    const unsigned blocks = (rows + block_rows - 1) / block_rows;
    multiply<lanes><<<blocks, block_threads, 0, tutti::cuda_stream()>>>(rows, product);
}

}  // namespace

void spmv_cuda(int rows, int /*cols*/, int nnz, const double* values, const int* row_offsets,
               const int* col_indices, const double* x, double* y) {
    if (rows == 0) {
        return;
    }
    // An error that other code on this thread has already handled must not pass for this launch's.
    static_cast<void>(cudaGetLastError());
    launch(lanes_per_row(rows, nnz), rows, {values, row_offsets, col_indices, x, y});
    tutti::library::check_cuda(cudaGetLastError());
}
