// Tells by the host's clock when a CUDA stream has come to a point, without holding the stream up.
#pragma once

#include <cuda_runtime_api.h>

#include <mutex>

#include "target/moment.hpp"

namespace tutti::runtime {

class CudaClock {
public:
    explicit CudaClock(void* context) : context_(context) {}
    ~CudaClock();
    CudaClock(const CudaClock&) = delete;
    CudaClock& operator=(const CudaClock&) = delete;

    /// After what is enqueued there so far. On a device that has failed, it is now. For any thread.
    Moment moment_in(cudaStream_t stream);

private:
    class Event;
    struct Reading;
    class StreamMark;

    std::shared_ptr<const Reading> recent_reading();

    void* context_;
    std::mutex mutex_;
    cudaStream_t idle_stream_ = nullptr;
    std::shared_ptr<const Reading> reading_;
};

}  // namespace tutti::runtime
