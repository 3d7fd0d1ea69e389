#pragma once

#include <omp.h>

#include <cfenv>
#include <cstring>

namespace tutti::runtime {

/// A thread's settings that change what a host variant computes: its rounding and flushing to zero, and the
/// schedule of `schedule(runtime)`. They go with a call to whichever thread runs it.
struct CallerModes {
    femode_t arithmetic{};
    omp_sched_t schedule{};
    int chunk = 0;

    static CallerModes of_this_thread() {
        CallerModes modes;
        fegetmode(&modes.arithmetic);
        omp_get_schedule(&modes.schedule, &modes.chunk);
        return modes;
    }

    void apply() const {
        fesetmode(&arithmetic);
        omp_set_schedule(schedule, chunk);
    }

    /// It may say false of modes that are alike.
    bool has_arithmetic_of(const CallerModes& other) const {
        return std::memcmp(&arithmetic, &other.arithmetic, sizeof arithmetic) == 0;
    }

    /// Likewise.
    bool are_same_as(const CallerModes& other) const {
        return has_arithmetic_of(other) && schedule == other.schedule && chunk == other.chunk;
    }
};

class InModes {
public:
    explicit InModes(const CallerModes& modes) : before_(CallerModes::of_this_thread()) { modes.apply(); }
    ~InModes() { before_.apply(); }
    InModes(const InModes&) = delete;
    InModes& operator=(const InModes&) = delete;

private:
    CallerModes before_;
};

}  // namespace tutti::runtime
