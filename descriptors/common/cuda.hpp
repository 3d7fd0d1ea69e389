// What the library's CUDA variants share.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

#include "tutti/variant.h"

namespace tutti::library {

inline void check_cuda(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
    }
}

/// Device memory that a variant keeps between calls. It is replaced in the order of the stream, so kernels
/// that are still running keep what they were given, and nothing waits for them.
class CudaWorkspace {
public:
    CudaWorkspace() = default;
    CudaWorkspace(const CudaWorkspace&) = delete;
    CudaWorkspace& operator=(const CudaWorkspace&) = delete;

    // The stream may be gone by now, and cudaFree does not wait for the users of memory from a pool.
    ~CudaWorkspace() {
        if (memory_ != nullptr) {
            cudaDeviceSynchronize();
            cudaFree(memory_);
        }
    }

    /// Never null, which CUB would take for a question about the size.
    void* at_least(std::size_t bytes) {
        if (memory_ == nullptr || bytes > bytes_) {
            if (memory_ != nullptr) {
                check_cuda(cudaFreeAsync(std::exchange(memory_, nullptr), cuda_stream()));
            }
            bytes_ = bytes + bytes / 8 + 256;  // so that sizes that creep up seldom allocate
            void* fresh = nullptr;
            check_cuda(cudaMallocAsync(&fresh, bytes_, cuda_stream()));
            memory_ = fresh;
        }
        return memory_;
    }

    /// Calls `algorithm(memory, bytes)` twice, as CUB wants: for the size, and then to enqueue the work.
    template <class Algorithm>
    void run(Algorithm algorithm) {
        std::size_t bytes = 0;
        check_cuda(algorithm(nullptr, bytes));
        check_cuda(algorithm(at_least(bytes), bytes));
    }

private:
    void* memory_ = nullptr;
    std::size_t bytes_ = 0;
};

}  // namespace tutti::library
