#include "schedule/device_queue.hpp"

#include <sched.h>

namespace tutti::runtime {
namespace {

constexpr Seconds linger = 500 * microsecond;
/// StarPU rings no bell for work that a program gives it directly.
constexpr Seconds longest_sleep = 50 * millisecond;

}  // namespace

void DeviceQueue::push(Job& job) {
    launches.more_allowed = 0;
    if (unfinished_++ == 0 && !is_borrowed_) {
        monitor().cores.add_device(1);
    }
    job.booked = job.predicted;
    backlog_ += job.booked;
    queue_.push_back(&job);
    ++queued_;
    bell_.ring();
}

void DeviceQueue::finished(const Job& job) {
    backlog_ -= job.booked;
    if (--unfinished_ == 0) {
        backlog_ = 0;
        monitor().cores.add_device(-1);
    }
}

void DeviceQueue::borrow(Seconds predicted) {
    is_borrowed_ = true;
    borrowed_for_ = predicted;
    monitor().cores.add_device(1);
}

void DeviceQueue::give_back() {
    borrowed_for_ = 0;
    is_borrowed_ = false;
    if (unfinished_ == 0) {
        monitor().cores.add_device(-1);
    }
}

Job* DeviceQueue::take(Upcoming& upcoming) {
    if (queued_.load(std::memory_order_acquire) == 0 || is_borrowed_) {
        return nullptr;
    }
    const Lock lock(monitor().mutex);
    Job* job = queue_.front();
    queue_.pop_front();
    --queued_;
    // StarPU may run this job before it starts on those copies, so in a crowd they are asked for two ahead.
    for (std::size_t ahead = 0; ahead < std::min(upcoming.size(), queue_.size()); ++ahead) {
        if (Job& next = *queue_[ahead];
            next.needs_copies && !next.is_prefetched && (ahead == 0 || next.was_pooled)) {
            next.is_prefetched = true;
            upcoming[ahead] = &next;
        }
    }
    // In a crowd, the cores' downloads use the link too.
    const bool alone = unfinished_ == 1 && !job->is_prefetched && !job->was_pooled;
    job->taken_alone_at = alone && job->needs_copies ? now() : 0;
    return job;
}

void DeviceQueue::rest() {
    if (bell_.answer() || idle_since_ == 0) {
        idle_since_ = now();
    } else if (now() - idle_since_ < linger && monitor().cores.has_spare()) {
        // To any other thread, yielding would give away a whole time slice.
        if (sched_getcpu() == monitor().waiter_processor.load(std::memory_order_relaxed)) {
            std::this_thread::yield();
        }
    } else if (bell_.sleep_for(longest_sleep)) {
        idle_since_ = 0;
        ++monitor().cores.disturbances;
    }
}

}  // namespace tutti::runtime
