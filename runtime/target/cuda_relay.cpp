#include "target/cuda_relay.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "target/cuda_calls.hpp"

namespace tutti::runtime {
namespace {

/// Below this, the driver is as quick.
constexpr std::size_t least_bytes = std::size_t{256} << 10U;
/// Below this, a copy is over before the other threads have woken.
constexpr std::size_t least_bytes_to_share = std::size_t{1} << 20U;
constexpr std::size_t smallest_part = std::size_t{128} << 10U;
constexpr std::size_t half_bytes = std::size_t{512} << 10U;
constexpr std::size_t parts_wanted = 16;

/// A call's operands come one after another.
constexpr Seconds linger = 100 * microsecond;
constexpr Seconds longest_sleep = 60;

}  // namespace

struct CudaRelay::Job {
    struct Part {
        std::size_t offset = 0;
        std::size_t bytes = 0;  ///< zero when none is left
    };

    std::byte* to;
    const std::byte* from;
    std::size_t bytes;
    bool is_upload;
    std::size_t part_bytes =
        std::clamp(bytes / parts_wanted / smallest_part * smallest_part, smallest_part, half_bytes);
    std::atomic<std::size_t> next = 0;
    std::atomic<int> helpers = 0;
    std::atomic<cudaError_t> status = cudaSuccess;

    Part take() {
        const std::size_t offset = std::min(next.fetch_add(part_bytes), bytes);
        return {offset, std::min(part_bytes, bytes - offset)};
    }

    void check(cudaError_t result) {
        if (result != cudaSuccess) {
            status = result;
        }
    }

    void work_in(Lane& lane) { is_upload ? lane.upload(*this) : lane.download(*this); }
};

void CudaRelay::Lane::upload(Job& job) {
    std::size_t half = 0;
    for (Job::Part part = job.take(); part.bytes > 0; part = job.take(), half ^= 1U) {
        job.check(cudaEventSynchronize(crossed[half]));
        std::memcpy(halves[half], job.from + part.offset, part.bytes);
        job.check(
            cudaMemcpyAsync(job.to + part.offset, halves[half], part.bytes, cudaMemcpyHostToDevice, stream));
        job.check(cudaEventRecord(crossed[half], stream));
    }
    job.check(cudaStreamSynchronize(stream));
}

void CudaRelay::Lane::download(Job& job) {
    const auto begin = [&](std::size_t half) {
        const Job::Part part = job.take();
        if (part.bytes > 0) {
            job.check(cudaMemcpyAsync(halves[half], job.from + part.offset, part.bytes,
                                      cudaMemcpyDeviceToHost, stream));
            job.check(cudaEventRecord(crossed[half], stream));
        }
        return part;
    };
    std::size_t half = 0;
    for (Job::Part part = begin(half); part.bytes > 0; half ^= 1U) {
        const Job::Part next = begin(half ^ 1U);
        job.check(cudaEventSynchronize(crossed[half]));
        if (job.status == cudaSuccess) {
            std::memcpy(job.to + part.offset, halves[half], part.bytes);
        }
        part = next;
    }
}

CudaRelay::CudaRelay(int device) {
    bool is_ready = succeeds(cudaMallocHost(&pinned_, 2 * half_bytes * lanes_.size()));
    auto* next = static_cast<std::byte*>(pinned_);
    for (Lane& lane : lanes_) {
        is_ready = is_ready && succeeds(cudaStreamCreateWithFlags(&lane.stream, cudaStreamNonBlocking));
        for (std::size_t half = 0; is_ready && half < 2; ++half, next += half_bytes) {
            lane.halves[half] = next;
            is_ready = succeeds(cudaEventCreateWithFlags(&lane.crossed[half], cudaEventDisableTiming));
        }
    }
    if (!is_ready) {
        dismiss(cudaFreeHost(std::exchange(pinned_, nullptr)));
        return;
    }
    for (Lane& lane : std::span(lanes_).subspan(1)) {
        lane.thread = std::thread([this, &lane, device] { serve(lane, device); });
    }
}

CudaRelay::~CudaRelay() {
    is_stopping_ = true;
    for (Lane& lane : lanes_) {
        if (lane.thread.joinable()) {
            lane.bell.ring();
            lane.thread.join();
        }
        for (cudaEvent_t event : lane.crossed) {
            if (event != nullptr) {
                dismiss(cudaEventDestroy(event));
            }
        }
        if (lane.stream != nullptr) {
            dismiss(cudaStreamDestroy(lane.stream));
        }
    }
    dismiss(cudaFreeHost(pinned_));
}

void CudaRelay::serve(Lane& lane, int device) {
    // The other lanes then take this one's share.
    if (!succeeds(cudaSetDevice(device))) {
        return;
    }
    while (!is_stopping_) {
        if (!lane.bell.spin_until(now() + linger, [] { return true; }) &&
            !lane.bell.sleep_for(longest_sleep)) {
            continue;
        }
        std::unique_lock lock(joining_);
        if (Job* job = open_job_) {
            ++job->helpers;
            lock.unlock();
            job->work_in(lane);
            --job->helpers;
        }
    }
}

bool CudaRelay::suits(const void* on_host, std::size_t bytes, int spare_cores) const {
    cudaPointerAttributes attributes{};
    return pinned_ != nullptr && bytes >= least_bytes && spare_cores > 0 &&
           succeeds(cudaPointerGetAttributes(&attributes, on_host)) &&
           attributes.type == cudaMemoryTypeUnregistered;
}

cudaError_t CudaRelay::copy(void* to, const void* from, std::size_t bytes, bool is_upload, int spare_cores) {
    const std::lock_guard turn(turn_);
    Job job{static_cast<std::byte*>(to), static_cast<const std::byte*>(from), bytes, is_upload};
    const auto open = [&](Job* opened) {
        const std::lock_guard guard(joining_);
        open_job_ = opened;
    };
    open(&job);
    spare_cores = bytes < least_bytes_to_share ? 0 : spare_cores;
    for (Lane& lane :
         std::span(lanes_).subspan(1, std::min(static_cast<std::size_t>(spare_cores), lanes_.size() - 1))) {
        lane.bell.ring();
    }
    job.work_in(lanes_[0]);
    open(nullptr);
    while (job.helpers > 0) {
        std::this_thread::yield();
    }
    return job.status;
}

}  // namespace tutti::runtime
