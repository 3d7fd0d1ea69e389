#include "schedule/monitor.hpp"

#include <sched.h>

#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// Waking from sleep takes some 50 µs, which is noise beside a wait of this length.
constexpr Seconds longest_spin = 2 * millisecond;

}  // namespace

bool Monitor::wait_slowly(Lock& lock, const std::function<bool()>& ready, Seconds limit) {
    const Seconds start = now();
    Waiter waiter{ready, {}};
    waiter_processor.store(sched_getcpu(), std::memory_order_relaxed);
    waiters_.push_back(&waiter);
    bool done = false;
    while (!done && !broken_ && now() < start + limit) {
        {
            const Unlocked unlocked(lock);
            const auto spin = [&] {
                const Cores::Spinner spinner(cores);
                return waiter.bell.spin_until(start + std::min(limit, longest_spin), std::cref(spinner));
            };
            if (!spin()) {
                waiter.bell.sleep_for(std::clamp(start + limit - now(), 0.0, 60.0));
            }
        }
        done = ready();
    }
    std::erase(waiters_, &waiter);
    if (!done) {
        check_unbroken();
    }
    return done;
}

void Monitor::wake_those_ready() {
    for (Waiter* waiter : waiters_) {
        if (broken_ || waiter->ready()) {
            waiter->bell.ring();
        }
    }
}

void Monitor::set_broken(const std::string& reason) {
    if (!broken_) {
        broken_ = reason;
        has_broken = true;
    }
    notify();
}

void Monitor::check_unbroken() {
    if (broken_) {
        ++breakage_tellings_;
        throw Error(*broken_);
    }
}

void break_runtime(const std::string& reason) {
    monitor().set_broken(reason + "; the device is unusable until the program is started again");
}

}  // namespace tutti::runtime
