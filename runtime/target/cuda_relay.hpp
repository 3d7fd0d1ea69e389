// Copies between a GPU and pageable memory. The driver passes those through pinned memory with one thread,
// which leaves most of the bus idle. Here a few threads do so side by side.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <thread>

#include "support/doorbell.hpp"

namespace tutti::runtime {

class CudaRelay {
public:
    /// With the device current.
    explicit CudaRelay(int device);
    ~CudaRelay();
    CudaRelay(const CudaRelay&) = delete;
    CudaRelay& operator=(const CudaRelay&) = delete;

    /// Whether copy() would be faster than the driver.
    bool suits(const void* on_host, std::size_t bytes, int spare_cores) const;

    /// Done on return. Copies take turns.
    cudaError_t copy(void* to, const void* from, std::size_t bytes, bool is_upload, int spare_cores);

private:
    struct Job;

    /// While one half is on the bus, its thread fills or empties the other.
    struct Lane {
        cudaStream_t stream = nullptr;
        std::array<std::byte*, 2> halves{};
        std::array<cudaEvent_t, 2> crossed{};
        Doorbell bell;
        std::thread thread;  ///< the first lane has none: it is the caller's

        void upload(Job& job);
        void download(Job& job);
    };

    void serve(Lane& lane, int device);

    void* pinned_ = nullptr;  ///< null if there is none to be had
    std::array<Lane, 4> lanes_;
    std::mutex turn_;
    std::mutex joining_;
    Job* open_job_ = nullptr;
    std::atomic<bool> is_stopping_ = false;
};

}  // namespace tutti::runtime
