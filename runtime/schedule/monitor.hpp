// The runtime's one lock, and the threads that wait for what it guards to change.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "schedule/cores.hpp"
#include "support/doorbell.hpp"
#include "support/lock.hpp"

namespace tutti::runtime {

class Monitor {
public:
    /// Waits until `ready()`, or for `limit`; says which. Throws a tutti::Error if the runtime is broken.
    /// Whoever calls notify() evaluates `ready`, so that no thread is woken in vain.
    template <class Ready>
    bool wait(Lock& lock, Ready ready, Seconds limit = endless) {
        return ready() || wait_slowly(lock, std::ref(ready), limit);
    }

    /// Call with the lock held, after any change that a waiter may be waiting for.
    void notify() {
        if (!waiters_.empty()) {
            wake_those_ready();
        }
    }

    /// A device is gone, and with it the worker that StarPU needs to make progress.
    void set_broken(const std::string& reason);
    const std::optional<std::string>& broken() const { return broken_; }
    /// Throws why the runtime is broken, if it is.
    void check_unbroken();
    /// For a thread of the runtime's own that caught what check_unbroken() threw.
    void untell_breakage() { --breakage_tellings_; }
    bool breakage_is_untold() const { return broken_ && breakage_tellings_ == 0; }

    /// In the child of a fork, where the other threads do not exist.
    void forget_waiters() { waiters_.clear(); }

    /// As broken(), for a thread without the lock.
    static inline std::atomic<bool> has_broken = false;

    Mutex mutex;
    Cores cores;
    /// Where a thread last began to wait. A worker that finds itself there should make way.
    std::atomic<int> waiter_processor = -1;

private:
    struct Waiter {
        const std::function<bool()>& ready;
        Doorbell bell;
    };

    bool wait_slowly(Lock& lock, const std::function<bool()>& ready, Seconds limit);
    void wake_those_ready();

    std::vector<Waiter*> waiters_;
    std::optional<std::string> broken_;
    int breakage_tellings_ = 0;
};

/// Never destroyed, since containers may outlive main.
inline Monitor& monitor() {
    static auto* const only = new Monitor;
    return *only;
}

/// Once a device is lost. Needs the monitor's lock.
void break_runtime(const std::string& reason);

}  // namespace tutti::runtime
