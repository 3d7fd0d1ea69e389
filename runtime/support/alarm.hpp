#pragma once

#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <system_error>

#include "support/seconds.hpp"

namespace tutti::runtime {

/// Wakes one thread later on. Unlike a timed wait, it can be set and cleared without waking that thread.
class Alarm {
public:
    Alarm() : descriptor_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)) {
        if (descriptor_ < 0) {
            throw std::system_error(errno, std::generic_category(), "making a timer");
        }
    }
    ~Alarm() { close(descriptor_); }
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;

    /// `delay` is under a second.
    void set(Seconds delay) const { set_nanoseconds(std::max(1L, static_cast<long>(delay * 1e9))); }
    void clear() const { set_nanoseconds(0); }

    /// A signal may end the wait early.
    void wait() const {
        std::uint64_t rings = 0;
        [[maybe_unused]] const ssize_t bytes = read(descriptor_, &rings, sizeof rings);
    }

private:
    void set_nanoseconds(long nanoseconds) const {
        const itimerspec when = {{}, {0, nanoseconds}};
        timerfd_settime(descriptor_, 0, &when, nullptr);
    }

    int descriptor_;
};

}  // namespace tutti::runtime
