// How the CUDA variants start their kernels. None of them waits for the device.
#pragma once

#include <cooperative_groups.h>
#include <tutti/variant.h>

#include <algorithm>
#include <string>
#include <type_traits>

namespace pathology {

constexpr int block_size = 256;

inline void check(cudaError_t status) {
    if (status != cudaSuccess) {
        throw tutti::Error(std::string("CUDA: ") + cudaGetErrorString(status));
    }
}

template <class... Parameters>
void launch_blocks(void (*kernel)(Parameters...), int blocks, int threads,
                   std::type_identity_t<Parameters>... arguments) {
    void* addresses[] = {&arguments...};
    check(cudaLaunchKernel(kernel, std::max(blocks, 1), threads, addresses, 0, tutti::cuda_stream()));
}

/// A thread for each item, and some to spare.
template <class... Parameters>
void launch(void (*kernel)(Parameters...), int items, std::type_identity_t<Parameters>... arguments) {
    launch_blocks(kernel, (items + block_size - 1) / block_size, block_size, arguments...);
}

/// Up to `most_blocks` that all run at once, and so may call meet_other_blocks().
template <class... Parameters>
void launch_together(void (*kernel)(Parameters...), int most_blocks, int threads,
                     std::type_identity_t<Parameters>... arguments) {
    // More would make each meeting longer.
    constexpr int most_on_a_processor = 4;
    int device = 0;
    int processors = 0;
    int fitting = 0;
    check(cudaGetDevice(&device));
    check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&fitting, kernel, threads, 0));
    const int blocks = std::min(most_blocks, processors * std::min(fitting, most_on_a_processor));
    void* addresses[] = {&arguments...};
    check(cudaLaunchCooperativeKernel(kernel, std::max(blocks, 1), threads, addresses, 0,
                                      tutti::cuda_stream()));
}

__device__ inline void meet_other_blocks() {
    cooperative_groups::this_grid().sync();
}

__device__ inline int item() {
    return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

}  // namespace pathology
