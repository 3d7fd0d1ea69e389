// The GPU's kernels. Sums are taken in a fixed order, with no atomics, and so give the same bits every time.
#pragma once

#include <algorithm>
#include <cfloat>

constexpr int warp_size = 32;
constexpr unsigned whole_warp = 0xffffffff;
constexpr int block_size = 256;
constexpr int block_warps = block_size / warp_size;
constexpr int centres_at_once = 8;
// A block's totals and its copy of the centres must fit 47 KiB of shared memory.
constexpr int most_entries = 4000;

static __global__ void transpose(int count, int dimensions, const float* __restrict__ points,
                                 float* __restrict__ by_axis) {
    const long point = static_cast<long>(blockIdx.x) * block_size + threadIdx.x;
    for (long axis = 0; point < count && axis < dimensions; ++axis) {
        by_axis[axis * count + point] = points[point * dimensions + axis];
    }
}

// Neighbouring threads have neighbouring points, so they read `by_axis` side by side.
static __device__ int nearest_centre(long count, int dimensions, int clusters, int padded_clusters,
                                     const float* __restrict__ by_axis, const float* centres_by_axis) {
    float least = FLT_MAX;
    int nearest = 0;
    for (int first = 0; first < clusters; first += centres_at_once) {
        float distances[centres_at_once] = {};
        for (int axis = 0; axis < dimensions; ++axis) {
            const float coordinate = by_axis[axis * count];
            const auto* centres = static_cast<const float*>(
                __builtin_assume_aligned(centres_by_axis + axis * padded_clusters + first, 16));
#pragma unroll
            for (int one = 0; one < centres_at_once; ++one) {
                distances[one] += (coordinate - centres[one]) * (coordinate - centres[one]);
            }
        }
#pragma unroll
        for (int one = 0; one < centres_at_once; ++one) {
            if (first + one < clusters && distances[one] < least) {
                least = distances[one];
                nearest = first + one;
            }
        }
    }
    return nearest;
}

// Each warp alone adds to every eighth cluster, a point at a time, with a lane for each axis.
static __device__ void add_tile(int dimensions, const float* __restrict__ points, const int* labels,
                                double* totals) {
    const int lane = threadIdx.x % warp_size;
    const int warp = threadIdx.x / warp_size;
    for (int first = 0; first < block_size; first += warp_size) {
        unsigned own = __ballot_sync(whole_warp, labels[first + lane] % block_warps == warp);
        for (; own != 0; own &= own - 1) {
            const int point = first + __ffs(own) - 1;
            double* total = totals + labels[point] * (dimensions + 1);
            for (int axis = lane; axis <= dimensions; axis += warp_size) {
                total[axis] += axis < dimensions ? points[point * dimensions + axis] : 1.0F;
            }
        }
    }
}

static __global__ void assign_tiles(int count, int dimensions, int clusters, int padded_clusters,
                                    const float* __restrict__ points, const float* __restrict__ by_axis,
                                    const float* __restrict__ centres, int* labels, double* partials) {
    extern __shared__ __align__(16) float centres_by_axis[];
    __shared__ int tile_labels[block_size];
    auto* totals = reinterpret_cast<double*>(centres_by_axis + dimensions * padded_clusters);
    const int entries = clusters * (dimensions + 1);
    for (int at = threadIdx.x; at < dimensions * padded_clusters; at += block_size) {
        const int cluster = at % padded_clusters;
        centres_by_axis[at] = cluster < clusters ? centres[cluster * dimensions + at / padded_clusters] : 0;
    }
    for (int entry = threadIdx.x; entry < entries; entry += block_size) {
        totals[entry] = 0;
    }
    __syncthreads();
    for (long tile = blockIdx.x * block_size; tile < count; tile += gridDim.x * block_size) {
        const long point = tile + threadIdx.x;
        int label = -1;
        if (point < count) {
            label = nearest_centre(count, dimensions, clusters, padded_clusters, by_axis + point,
                                   centres_by_axis);
            labels[point] = label;
        }
        tile_labels[threadIdx.x] = label;
        __syncthreads();
        add_tile(dimensions, points + tile * dimensions, tile_labels, totals);
        __syncthreads();
    }
    for (int entry = threadIdx.x; entry < entries; entry += block_size) {
        partials[entry * gridDim.x + blockIdx.x] = totals[entry];
    }
}

// A warp for each entry.
static __global__ void add_blocks(int blocks, const double* __restrict__ partials, double* totals) {
    double sum = 0;
    for (int block = threadIdx.x; block < blocks; block += warp_size) {
        sum += partials[blockIdx.x * blocks + block];
    }
    for (int distance = warp_size / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(whole_warp, sum, distance);
    }
    if (threadIdx.x == 0) {
        totals[blockIdx.x] = sum;
    }
}

inline int blocks_for(int count) {
    return std::min(count / block_size + 1, 1024);
}

inline size_t partial_count(int count, int dimensions, int clusters) {
    return static_cast<size_t>(blocks_for(count)) * clusters * (dimensions + 1);
}

inline void launch_transpose(int count, int dimensions, const float* points, float* by_axis,
                             cudaStream_t stream) {
    transpose<<<count / block_size + 1, block_size, 0, stream>>>(count, dimensions, points, by_axis);
}

inline void launch_assignment(int count, int dimensions, int clusters, const float* points,
                              const float* by_axis, const float* centres, int* labels, double* partials,
                              double* totals, cudaStream_t stream) {
    const int padded_clusters = (clusters + centres_at_once - 1) / centres_at_once * centres_at_once;
    const int entries = clusters * (dimensions + 1);
    const size_t shared_bytes = sizeof(float) * dimensions * padded_clusters + sizeof(double) * entries;
    assign_tiles<<<blocks_for(count), block_size, shared_bytes, stream>>>(
        count, dimensions, clusters, padded_clusters, points, by_axis, centres, labels, partials);
    add_blocks<<<entries, warp_size, 0, stream>>>(blocks_for(count), partials, totals);
}
