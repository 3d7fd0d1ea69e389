// Chrome's trace events, one at a time, however the JSON is laid out.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "base/system.hpp"

namespace tutti::tool::report {

/// The members that Tutti writes: an event's own, and from `label` on those of its "args".
enum class Field : std::size_t {
    // clang-format off
    ph, cat, name, pid, tid, ts, dur, flow,
    label, id, interface, device, predicted_us, waited_us, threads, why, cold, part, nested, error, call, bytes,
    operand, memory, format, machine, dropped_events, unknown
    // clang-format on
};

/// What is wrong with an event. The reader adds the place.
struct FaultyEvent : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Event {
    enum class Type { absent, text, number, flag, other };
    struct Value {
        Type type = Type::absent;
        std::string text;
        double number = 0;
    };

    // These throw FaultyEvent if the member is of another type.
    std::string_view text(Field field) const;
    bool flag(Field field) const;
    /// It lies from 0 to 10^18.
    std::optional<double> number(Field field) const;
    double required_number(Field field) const;

    std::array<Value, static_cast<std::size_t>(Field::unknown) + 1> values;
    std::vector<std::pair<std::string, double>> context;
};

/// Leaves out a last event that was cut short. Throws as read_trace() does.
void read_events(const Path& file, const std::function<void(const Event&)>& take);

}  // namespace tutti::tool::report
