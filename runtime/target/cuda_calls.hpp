// What the runtime's calls of CUDA share. CUDA keeps a thread's last error until it is asked for, so one of
// ours that was left there would pass for that of the program's next launch.
#pragma once

#include <cuda_runtime_api.h>

#include <climits>

#include "target/space.hpp"

namespace tutti::runtime {

inline void clear_cuda_error() {
    static_cast<void>(cudaGetLastError());
}

/// For a release or a wait whose failure leaves nothing to be done. If the device is lost, its next use says
/// so.
inline void dismiss(cudaError_t status) {
    if (status != cudaSuccess) {
        clear_cuda_error();
    }
}

[[nodiscard]] inline bool succeeds(cudaError_t status) {
    dismiss(status);
    return status == cudaSuccess;
}

[[nodiscard]] inline cudaError_t enqueue_copy(Rows to, Rows from, RowShape shape, cudaStream_t stream) {
    // Every device's cudaDeviceProp::memPitch. Rows that are further apart are few.
    constexpr std::size_t largest_pitch = INT_MAX;
    auto* target = reinterpret_cast<std::byte*>(to.buffer + to.offset);
    const auto* source = reinterpret_cast<const std::byte*>(from.buffer + from.offset);
    if (shape.rows > 1 && std::max(to.pitch, from.pitch) <= largest_pitch) {
        return cudaMemcpy2DAsync(target, to.pitch, source, from.pitch, shape.row_bytes, shape.rows,
                                 cudaMemcpyDefault, stream);
    }
    cudaError_t status = cudaSuccess;
    for (std::size_t row = 0; row < shape.rows && status == cudaSuccess; ++row) {
        status = cudaMemcpyAsync(target + row * to.pitch, source + row * from.pitch, shape.row_bytes,
                                 cudaMemcpyDefault, stream);
    }
    return status;
}

}  // namespace tutti::runtime
