// What a program wrote under TUTTI_TRACE, as plain values. A slice is small, since there may be millions.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <stdexcept>

#include "base/system.hpp"
#include "support/seconds.hpp"

namespace tutti::tool::report {

using runtime::Seconds;

enum class Activity : std::uint8_t { call, prepare, copy, other };
enum class Why : std::uint8_t { fastest, exploring, guess, forced, training };

/// What many slices have in common.
struct Kind {
    Activity activity = Activity::other;
    std::string name;       ///< a call's variant; a copy's direction
    std::string interface;  ///< empty for a copy that no call asked for
    std::string device;     ///< empty for the host
    std::string operand;
    bool is_of_pointer = false;  ///< a copy of the caller's own array
    Words context;               ///< the names of a call's values
};

/// Something that took time on one lane.
struct Slice {
    Seconds start = 0;
    Seconds duration = 0;
    double bytes = 0;
    std::int64_t call = -1;  ///< its own number, or that of the call that it serves
    float predicted_seconds = 0;
    float waited_seconds = 0;
    std::uint32_t lane = 0;
    std::uint32_t kind = 0;
    std::uint32_t first_value = 0;
    std::uint32_t error = 0;  ///< into Trace::errors; zero if there was none
    std::uint16_t threads = 1;
    Why why = Why::fastest;
    bool is_cold = false;
    bool is_part = false;
    bool is_nested = false;

    Seconds end() const { return start + duration; }
};

struct Dependency {
    struct End {
        std::uint32_t lane = 0;
        Seconds time = 0;
    };
    End from;
    End to;
};

struct Trace {
    std::string program;
    std::string machine;
    Words lanes;
    std::vector<Kind> kinds;
    std::deque<Slice> slices;  ///< by their start; of two that start together, the longer first
    std::vector<double> values;
    Words errors = {""};
    std::vector<Dependency> dependencies;  ///< none, if there were more than a page could show
    bool has_end = false;
    double dropped_events = 0;
    Seconds start = 0;
    Seconds end = 0;

    Seconds span() const { return end - start; }
    const Kind& kind_of(const Slice& slice) const { return kinds[slice.kind]; }
    std::span<const double> context_of(const Slice& slice) const {
        return std::span(values).subspan(slice.first_value, kind_of(slice).context.size());
    }
};

/// Its message is whole, with the file, the place and the line.
struct FaultyTrace : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads once through, so the file may be a pipe. One that breaks off is read as far as it goes.
/// Throws FaultyTrace, or another std::runtime_error for a fault that has no place.
Trace read_trace(const Path& file);

}  // namespace tutti::tool::report
