// What the library's CUDA variants share.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <stdexcept>
#include <string>

#include "tutti/variant.h"

namespace tutti::library {

inline void check_cuda(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
    }
}

/// Calls `algorithm(memory, bytes)` twice, as CUB wants: for the size, and then to enqueue the work.
template <class Algorithm>
void run_with_scratch(Algorithm algorithm) {
    std::size_t bytes = 0;
    check_cuda(algorithm(nullptr, bytes));
    check_cuda(algorithm(scratch<char>(bytes), bytes));
}

}  // namespace tutti::library
