// One device's jobs. Its worker also makes the device's copies, so it may sleep only while none is wanted.
#pragma once

#include <deque>

#include "schedule/job.hpp"
#include "schedule/monitor.hpp"

namespace tutti::runtime {

/// Members need the monitor's lock, unless noted.
class DeviceQueue {
public:
    void push(Job& job);
    /// Once the job's kernels have ended.
    void finished(const Job& job);

    /// On the worker, without the lock. Also names the job that is next, unless the device is idle otherwise.
    Job* take(Job*& next);
    /// On the worker, without the lock, when there was nothing to take. Spins a little first.
    void rest();
    /// Without the lock.
    void wake() { bell_.ring(); }
    bool is_busy() const { return unfinished_.load(std::memory_order_acquire) > 0; }

    /// How long the jobs that it already has will take.
    Seconds wait() const { return backlog_; }

private:
    Doorbell bell_;
    std::deque<Job*> queue_;
    std::atomic<std::size_t> queued_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    Seconds backlog_ = 0;
    Seconds idle_since_ = 0;
    bool prefetched_ = false;
};

}  // namespace tutti::runtime
