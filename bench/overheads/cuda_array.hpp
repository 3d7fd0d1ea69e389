#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "../../examples/ode/kernels/launch.hpp"

/// An array of hand-written CUDA: every kernel goes to one stream, and the host waits only to read.
class CudaArray {
public:
    static constexpr bool is_hand_written = true;
    static inline std::int64_t launches = 0;

    /// With values, it has a pinned twin on the host.
    explicit CudaArray(std::size_t size, const double* values = nullptr) : bytes_(size * sizeof(double)) {
        void* memory = nullptr;
        check_cuda(cudaMalloc(&memory, bytes_));
        device_.reset(memory);
        if (values == nullptr) {
            check_cuda(cudaMemsetAsync(memory, 0, bytes_, stream()));
            return;
        }
        check_cuda(cudaMallocHost(&memory, bytes_));
        host_.reset(memory);
        std::uninitialized_copy_n(values, size, static_cast<double*>(memory));
        check_cuda(cudaMemcpyAsync(device_.get(), memory, bytes_, cudaMemcpyHostToDevice, stream()));
    }

    void swap(CudaArray& other) noexcept { std::swap(*this, other); }

    template <class Reader>
    auto read(const Reader& reader) const {
        check_cuda(cudaMemcpyAsync(host_.get(), device_.get(), bytes_, cudaMemcpyDeviceToHost, stream()));
        check_cuda(cudaStreamSynchronize(stream()));
        return reader(static_cast<const double*>(host_.get()));
    }

    template <auto launch, class Mode, class... Arguments>
    static void run(const char* /*name*/, Mode /*mode*/, const Arguments&... arguments) {
        launch(stream(), for_kernel(arguments)...);
        ++launches;
    }

    /// While it lives, there is a stream for the arrays.
    struct Stream {
        Stream() { check_cuda(cudaStreamCreateWithFlags(&stream(), cudaStreamNonBlocking)); }
        ~Stream() { cudaStreamDestroy(stream()); }
        Stream(const Stream&) = delete;
        Stream& operator=(const Stream&) = delete;
    };

private:
    using Memory = std::unique_ptr<void, cudaError_t (*)(void*)>;

    static cudaStream_t& stream() {
        static cudaStream_t current = nullptr;
        return current;
    }

    static int for_kernel(int value) { return value; }
    static double for_kernel(double value) { return value; }
    static double* for_kernel(const CudaArray& array) { return static_cast<double*>(array.device_.get()); }

    std::size_t bytes_;
    Memory device_{nullptr, cudaFree};
    Memory host_{nullptr, cudaFreeHost};
};
