// The GPU's kernels. Sums are taken in a fixed order, with no atomics, and so give the same bits every time.
#pragma once

#include <algorithm>

#include "steps.hpp"

namespace cg {

constexpr int warp_size = 32;
constexpr unsigned whole_warp = 0xffffffff;
constexpr int block_size = 256;
constexpr int most_blocks = 1024;
/// The doubles that a launch needs for its blocks' sums.
constexpr int partial_count = 2 * most_blocks;

static __device__ long first_index() {
    return static_cast<long>(blockIdx.x) * block_size + threadIdx.x;
}

static __device__ long grid_size() {
    return static_cast<long>(gridDim.x) * block_size;
}

/// The first of each `lanes` neighbouring threads gets their sum.
static __device__ double sum_of_lanes(double value, int lanes) {
    for (int distance = lanes / 2; distance > 0; distance /= 2) {
        value += __shfl_down_sync(whole_warp, value, distance);
    }
    return value;
}

/// Writes the block's sum to its place in `sums`.
static __device__ void store_sum(double value, double* sums) {
    constexpr int warps = block_size / warp_size;
    __shared__ double of_warps[warps];
    value = sum_of_lanes(value, warp_size);
    if (threadIdx.x % warp_size == 0) {
        of_warps[threadIdx.x / warp_size] = value;
    }
    __syncthreads();
    value = sum_of_lanes(of_warps[threadIdx.x % warps], warps);
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = value;
    }
    __syncthreads();
}

/// A block for each sum.
static __global__ void add_partials(int blocks, const double* partials, double* sums) {
    double sum = 0;
    for (int block = threadIdx.x; block < blocks; block += block_size) {
        sum += partials[blockIdx.x * most_blocks + block];
    }
    store_sum(sum, sums);
}

static __global__ void start_kernel(int rows, const double* b, const double* scaling, double* x, double* r,
                                    double* p, double* partials) {
    double sums[2] = {};
    for (long row = first_index(); row < rows; row += grid_size()) {
        const double residual = b[row];
        const double scaled = residual * scaling[row];
        x[row] = 0;
        r[row] = residual;
        p[row] = scaled;
        sums[r_z] += residual * scaled;
        sums[r_r] += residual * residual;
    }
    store_sum(sums[0], partials);
    store_sum(sums[1], partials + most_blocks);
}

static __global__ void pack_kernel(int count, const int* indices, const double* p, double* outbox) {
    for (long at = first_index(); at < count; at += grid_size()) {
        outbox[at] = p[indices[at]];
    }
}

/// Each row has `lanes` threads. A block leaves the loop together, since its warps exchange sums.
static __global__ void multiply_kernel(Matrix a, int lanes, const double* __restrict__ p,
                                       const double* __restrict__ inbox, double* __restrict__ q,
                                       double* partials) {
    const int lane = threadIdx.x % lanes;
    const int row_in_block = threadIdx.x / lanes;
    const long block_rows = block_size / lanes;
    double p_q = 0;
    for (long first = blockIdx.x * block_rows; first < a.rows; first += gridDim.x * block_rows) {
        const long row = first + row_in_block;
        double sum = 0;
        if (row < a.rows) {
            const unsigned end = a.offsets[row + 1];
            for (unsigned entry = static_cast<unsigned>(a.offsets[row]) + lane; entry < end; entry += lanes) {
                const int column = a.columns[entry];
                sum += a.values[entry] * *(column < a.rows ? p + column : inbox + (column - a.rows));
            }
        }
        sum = sum_of_lanes(sum, lanes);
        if (row < a.rows && lane == 0) {
            q[row] = sum;
            p_q += p[row] * sum;
        }
    }
    store_sum(p_q, partials);
}

static __global__ void advance_kernel(int rows, double alpha, const double* __restrict__ p,
                                      const double* __restrict__ q, const double* __restrict__ scaling,
                                      double* __restrict__ x, double* __restrict__ r, double* partials) {
    double sums[2] = {};
    for (long row = first_index(); row < rows; row += grid_size()) {
        x[row] += alpha * p[row];
        const double residual = r[row] -= alpha * q[row];
        sums[r_z] += residual * residual * scaling[row];
        sums[r_r] += residual * residual;
    }
    store_sum(sums[0], partials);
    store_sum(sums[1], partials + most_blocks);
}

static __global__ void turn_kernel(int rows, double beta, const double* r, const double* scaling, double* p) {
    for (long row = first_index(); row < rows; row += grid_size()) {
        p[row] = r[row] * scaling[row] + beta * p[row];
    }
}

inline int blocks_for(long threads) {
    return static_cast<int>(std::min<long>(threads / block_size + 1, most_blocks));
}

inline void launch_start(int rows, const double* b, const double* scaling, double* x, double* r, double* p,
                         double* partials, double* products, cudaStream_t stream) {
    start_kernel<<<blocks_for(rows), block_size, 0, stream>>>(rows, b, scaling, x, r, p, partials);
    add_partials<<<2, block_size, 0, stream>>>(blocks_for(rows), partials, products);
}

inline void launch_pack(int count, const int* indices, const double* p, double* outbox, cudaStream_t stream) {
    pack_kernel<<<blocks_for(count), block_size, 0, stream>>>(count, indices, p, outbox);
}

inline void launch_multiply(Matrix a, const double* p, const double* inbox, double* q, double* partials,
                            double* p_q, cudaStream_t stream) {
    int lanes = 1;
    while (lanes < warp_size && 4L * lanes * a.rows < a.nonzeros) {
        lanes *= 2;
    }
    const int blocks = blocks_for(static_cast<long>(a.rows) * lanes);
    multiply_kernel<<<blocks, block_size, 0, stream>>>(a, lanes, p, inbox, q, partials);
    add_partials<<<1, block_size, 0, stream>>>(blocks, partials, p_q);
}

inline void launch_advance(int rows, double alpha, const double* p, const double* q, const double* scaling,
                           double* x, double* r, double* partials, double* products, cudaStream_t stream) {
    advance_kernel<<<blocks_for(rows), block_size, 0, stream>>>(rows, alpha, p, q, scaling, x, r, partials);
    add_partials<<<2, block_size, 0, stream>>>(blocks_for(rows), partials, products);
}

inline void launch_turn(int rows, double beta, const double* r, const double* scaling, double* p,
                        cudaStream_t stream) {
    turn_kernel<<<blocks_for(rows), block_size, 0, stream>>>(rows, beta, r, scaling, p);
}

}  // namespace cg
