// CUB takes -0 and +0 for equal, so it is given integers. As signed integers, floats are in totalOrder,
// except that the negative ones run backwards.
#include <algorithm>
#include <climits>
#include <cub/block/block_radix_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include "../common/cuda.hpp"
#include "../common/sizes.hpp"

namespace {

constexpr unsigned block_threads = 256;

/// Its own inverse.
__device__ int flip_if_negative(int bits) {
    return bits < 0 ? bits ^ INT_MAX : bits;
}

template <unsigned threads, unsigned each>
__global__ void __launch_bounds__(threads) sort_in_one_block(unsigned n, const int* keys, int* sorted) {
    using BlockSort = cub::BlockRadixSort<int, threads, each>;
    __shared__ typename BlockSort::TempStorage storage;
    int own[each];
#pragma unroll
    for (unsigned i = 0; i < each; ++i) {
        const unsigned index = i * threads + threadIdx.x;
        own[i] = index < n ? flip_if_negative(keys[index]) : INT_MAX;
    }
    BlockSort(storage).SortBlockedToStriped(own);
#pragma unroll
    for (unsigned i = 0; i < each; ++i) {
        const unsigned index = i * threads + threadIdx.x;
        if (index < n) {
            sorted[index] = flip_if_negative(own[i]);
        }
    }
}

/// A search in which each thread of the block tries one place. Other blocks may be swapping negative keys
/// meanwhile, which changes no sign.
__device__ unsigned count_negatives(unsigned n, const volatile int* sorted) {
    unsigned least = 0;
    unsigned most = n;
    while (least < most) {
        const unsigned step = (most - least + block_threads - 1) / block_threads;
        const unsigned place = least + (threadIdx.x + 1) * step - 1;
        least += step * __syncthreads_count(place < most && sorted[place] < 0);
        most = min(most, least + step - 1);
    }
    return least;
}

__global__ void __launch_bounds__(block_threads) reverse_negatives(unsigned n, int* sorted) {
    const unsigned count = count_negatives(n, sorted);
    for (unsigned i = blockIdx.x * block_threads + threadIdx.x; i < count / 2;
         i += gridDim.x * block_threads) {
        const int front = sorted[i];
        const int back = sorted[count - 1 - i];
        sorted[i] = back;
        sorted[count - 1 - i] = front;
    }
}

}  // namespace

void sort_cuda(int n, const float* keys, float* sorted) {
    using namespace tutti::library;
    if (n == 0) {
        return;
    }
    const auto count = static_cast<unsigned>(n);
    const auto* from = reinterpret_cast<const int*>(keys);
    auto* to = reinterpret_cast<int*>(sorted);
    cudaStream_t stream = tutti::cuda_stream();
    if (count <= 256 * 5) {
        sort_in_one_block<256, 5><<<1, 256, 0, stream>>>(count, from, to);
    } else if (count <= 512 * 17) {
        sort_in_one_block<512, 17><<<1, 512, 0, stream>>>(count, from, to);
    } else {
        run_with_scratch([&](void* memory, std::size_t& bytes) {
            return cub::DeviceRadixSort::SortKeys(memory, bytes, from, to, count, 0, 32, stream);
        });
        const auto blocks =
            static_cast<unsigned>(std::min<std::size_t>(divide_up(count, 4 * block_threads), 2048));
        reverse_negatives<<<blocks, block_threads, 0, stream>>>(count, to);
    }
    check_cuda(cudaGetLastError());
}
