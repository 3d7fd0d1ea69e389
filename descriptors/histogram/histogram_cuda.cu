#include <cstddef>

#include "../common/cuda.hpp"
#include "bin.h"
#include "binning.hpp"
#include "slices.hpp"

namespace {

using tutti::library::Binning;
using tutti::library::check_cuda;

constexpr unsigned block_threads = 1024;
constexpr unsigned each = 8;
constexpr unsigned batch = block_threads * each;

/// Adds this block's values to `table`, which holds `size` bins from `first_bin` on.
__device__ __forceinline__ void count_values(unsigned n, const float* __restrict__ x, Binning binning,
                                             unsigned first_bin, unsigned size, unsigned* table) {
    // Unsigned, because a step past the last value may exceed INT_MAX.
    for (unsigned first = blockIdx.x * batch + threadIdx.x; first < n; first += gridDim.x * batch) {
        float values[each];
#pragma unroll
        for (unsigned i = 0; i < each; ++i) {
            const unsigned index = first + i * block_threads;
            values[i] = index < n ? x[index] : INFINITY;
        }
#pragma unroll
        for (unsigned i = 0; i < each; ++i) {
            // A bin before the slice wraps round to one far beyond it.
            const unsigned bin =
                histogram_bin(values[i], binning.low, binning.high, binning.scale, binning.bins) - first_bin;
            if (bin < size) {
                atomicAdd(table + bin, 1U);
            }
        }
    }
}

__global__ void __launch_bounds__(block_threads)
    count_in_slices(unsigned n, const float* __restrict__ x, Binning binning, unsigned slice_bins,
                    unsigned* counts) {
    extern __shared__ unsigned table[];
    const unsigned first_bin = blockIdx.y * slice_bins;
    const unsigned size = min(slice_bins, binning.bins - first_bin);
    for (unsigned bin = threadIdx.x; bin < size; bin += block_threads) {
        table[bin] = 0;
    }
    __syncthreads();
    count_values(n, x, binning, first_bin, size, table);
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < size; bin += block_threads) {
        if (gridDim.x == 1) {
            counts[first_bin + bin] = table[bin];
        } else if (table[bin] > 0) {
            atomicAdd(counts + first_bin + bin, table[bin]);
        }
    }
}

__global__ void __launch_bounds__(block_threads)
    count_directly(unsigned n, const float* __restrict__ x, Binning binning, unsigned* counts) {
    count_values(n, x, binning, 0, binning.bins, counts);
}

struct DeviceLimits {
    int multiprocessors = 0;
    int shared_bytes = 0;

    DeviceLimits() {
        int device = 0;
        check_cuda(cudaGetDevice(&device));
        check_cuda(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
        check_cuda(cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
        check_cuda(
            cudaFuncSetAttribute(count_in_slices, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    }
};

}  // namespace

void prepare_histogram_cuda(int /*n*/, const float* /*x*/, float /*low*/, float /*high*/, int /*bins*/,
                            unsigned* /*counts*/) {
    tutti::keep<DeviceLimits>();
}

void histogram_cuda(int n, const float* x, float low, float high, int bins, unsigned* counts) {
    using namespace tutti::library;
    const Binning binning = binning_of(low, high, bins);
    if (bins == 0) {
        return;
    }
    const auto& limits = tutti::prepared<DeviceLimits>();
    const std::size_t most_bins = limits.shared_bytes / sizeof(unsigned);
    const std::size_t resident_blocks = static_cast<std::size_t>(bins) < most_bins / 2 ? 2 : 1;
    const Slices slices = slices_for(n, bins, most_bins, batch, resident_blocks * limits.multiprocessors);
    cudaStream_t stream = tutti::cuda_stream();
    if (slices.needs_zeros()) {
        check_cuda(cudaMemsetAsync(counts, 0, sizeof(unsigned) * bins, stream));
    }
    if (slices.count == 0) {
        count_directly<<<slices.groups, block_threads, 0, stream>>>(n, x, binning, counts);
    } else {
        count_in_slices<<<dim3(slices.groups, slices.count), block_threads, sizeof(unsigned) * slices.bins,
                          stream>>>(n, x, binning, slices.bins, counts);
    }
    check_cuda(cudaGetLastError());
}
