// One device's jobs. Its worker also makes the device's copies, so it may sleep only while none is wanted.
#pragma once

#include <array>
#include <deque>

#include "schedule/job.hpp"
#include "schedule/monitor.hpp"
#include "strategy/situation.hpp"
#include "target/space.hpp"

namespace tutti::runtime {

/// The calls that callers have launched themselves, and left running.
struct Launches {
    /// Between two that are waited for. A longer chain gains nothing, and is better off as tasks.
    static constexpr int most_in_a_row = 8;

    Ticket ticket = 0;
    std::uint64_t count = 0;
    int more_allowed = 0;
    const tutti_interface* interface = nullptr;  ///< of the latest, like the next
    const tutti_variant* variant = nullptr;

    void add(Ticket left_running, bool was_awaited, const tutti_interface& of, const tutti_variant& by) {
        *this = {left_running, count + 1, was_awaited ? most_in_a_row : more_allowed - 1, &of, &by};
    }
};

/// Members need the monitor's lock, unless noted.
class DeviceQueue {
public:
    void push(Job& job);
    /// Once the job's kernels have ended.
    void finished(const Job& job);

    /// Jobs whose copies should begin now, or nulls.
    using Upcoming = std::array<Job*, 2>;

    /// On the worker, without the lock.
    Job* take(Upcoming& upcoming);
    /// On the worker, without the lock, when there was nothing to take. Spins a little first.
    void rest();
    /// Without the lock.
    void wake() { bell_.ring(); }
    bool is_busy() const { return unfinished_.load(std::memory_order_acquire) > 0; }

    /// How long the jobs that it already has will take.
    Seconds wait() const { return backlog_ + borrowed_for_; }
    void describe_load(Place& place) const {
        place.held = static_cast<int>(unfinished_);
        place.booked = backlog_;
    }

    /// A caller may use an idle device itself. The worker takes no job meanwhile.
    bool can_be_borrowed() const { return unfinished_ == 0 && !is_borrowed_ && allocations == 0; }
    bool is_borrowed() const { return is_borrowed_; }
    void borrow(Seconds predicted);
    void give_back();

    Launches launches;
    int allocations = 0;  ///< that are under way for no job, and may evict

private:
    Doorbell bell_;
    std::deque<Job*> queue_;
    std::atomic<std::size_t> queued_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    Seconds backlog_ = 0;
    Seconds idle_since_ = 0;
    Seconds borrowed_for_ = 0;
    std::atomic<bool> is_borrowed_ = false;
};

}  // namespace tutti::runtime
