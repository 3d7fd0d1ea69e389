#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "support/clock.hpp"
#include "support/lock.hpp"

namespace tutti::runtime {

/// Wakes one particular thread. Ringing makes a system call only if that thread is asleep.
class Doorbell {
public:
    void ring() {
        rung_.store(true);
        if (asleep_.load()) {
            const std::lock_guard guard(mutex_);
            wake_.notify_one();
        }
    }

    /// Takes a ring, if there has been one.
    bool answer() { return rung_.load(std::memory_order_relaxed) && rung_.exchange(false); }

    /// Spins for a ring until `deadline`, but only while `may_spin()` says that a core is to spare.
    template <class MaySpin>
    bool spin_until(Seconds deadline, MaySpin may_spin) {
        for (int round = 0; !answer(); ++round) {
            if (!may_spin() || now() >= deadline) {
                return false;
            }
            // The thread that will ring may be waiting for this very core.
            if (round % 64 == 63) {
                std::this_thread::yield();
            }
            cpu_relax();
        }
        return true;
    }

    bool sleep_for(Seconds limit) {
        std::unique_lock guard(mutex_);
        asleep_.store(true);
        const bool rung = wake_.wait_for(guard, std::chrono::duration<Seconds>(limit),
                                         [&] { return rung_.exchange(false); });
        asleep_.store(false);
        return rung;
    }

private:
    std::atomic<bool> rung_ = false;
    std::atomic<bool> asleep_ = false;
    std::mutex mutex_;
    std::condition_variable wake_;
};

}  // namespace tutti::runtime
