#include "target/cuda_clock.hpp"

#include <optional>

#include "target/cuda_calls.hpp"
#include "target/cuda_context.hpp"

namespace tutti::runtime {
namespace {

/// CUDA gives the time between two events as a float, and the two clocks drift apart.
constexpr Seconds life_of_a_reading = 0.5;
constexpr int tries_for_a_reading = 4;

}  // namespace

class CudaClock::Event {
public:
    /// The context is current.
    Event(void* context, cudaStream_t stream) : context_(context) {
        is_recorded_ = succeeds(cudaEventCreate(&event_)) && succeeds(cudaEventRecord(event_, stream));
    }
    ~Event() {
        if (event_ != nullptr) {
            const InContext ours(context_);
            dismiss(cudaEventDestroy(event_));
        }
    }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    bool is_pending() const {
        const InContext ours(context_);
        return is_recorded_ && cudaEventQuery(event_) == cudaErrorNotReady;
    }

    bool await() const {
        const InContext ours(context_);
        return is_recorded_ && succeeds(cudaEventSynchronize(event_));
    }

    std::optional<Seconds> time_since(const Event& earlier) const {
        const InContext ours(context_);
        float milliseconds = 0;
        return await() && succeeds(cudaEventElapsedTime(&milliseconds, earlier.event_, event_))
                   ? std::optional(milliseconds * millisecond)
                   : std::nullopt;
    }

private:
    void* context_;
    cudaEvent_t event_ = nullptr;
    bool is_recorded_ = false;
};

/// Both clocks at one time. The event came about between its recording and the end of the wait for it.
struct CudaClock::Reading {
    Reading(void* context, cudaStream_t stream)
        : begun(now()), event(context, stream), is_good(event.await()), took(now() - begun) {}

    Seconds time() const { return begun + took; }

    Seconds begun;
    Event event;
    bool is_good;
    Seconds took;
};

class CudaClock::StreamMark final : public Mark {
public:
    StreamMark(void* context, cudaStream_t stream, std::shared_ptr<const Reading> reading)
        : reading_(std::move(reading)), enqueued_at_(now()), event_(context, stream) {}

    bool is_reached() const noexcept override { return !event_.is_pending(); }

    Seconds time() const noexcept override {
        const std::optional<Seconds> since = event_.time_since(reading_->event);
        return since ? reading_->time() + *since : enqueued_at_;
    }

private:
    std::shared_ptr<const Reading> reading_;
    Seconds enqueued_at_;
    Event event_;
};

CudaClock::~CudaClock() {
    if (idle_stream_ != nullptr) {
        const InContext ours(context_);
        dismiss(cudaStreamDestroy(idle_stream_));
    }
}

std::shared_ptr<const CudaClock::Reading> CudaClock::recent_reading() {
    const std::lock_guard guard(mutex_);
    if (reading_ && now() - reading_->time() < life_of_a_reading) {
        return reading_;
    }
    if (idle_stream_ == nullptr &&
        !succeeds(cudaStreamCreateWithFlags(&idle_stream_, cudaStreamNonBlocking))) {
        return nullptr;
    }
    reading_ = nullptr;
    for (int tries = 0; tries < tries_for_a_reading; ++tries) {
        auto next = std::make_shared<const Reading>(context_, idle_stream_);
        if (next->is_good && (!reading_ || next->took < reading_->took)) {
            reading_ = std::move(next);
        }
    }
    return reading_;
}

Moment CudaClock::moment_in(cudaStream_t stream) {
    const InContext ours(context_);
    std::shared_ptr<const Reading> reading = recent_reading();
    return reading ? Moment{0, std::make_unique<StreamMark>(context_, stream, std::move(reading))}
                   : Moment{now()};
}

}  // namespace tutti::runtime
