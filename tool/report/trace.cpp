#include "report/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "report/events.hpp"

namespace tutti::tool::report {
namespace {

using runtime::microsecond;

constexpr double newest_format = 1;
constexpr std::size_t most_dependencies = 30'000;

Why why_of(std::string_view word) {
    return word == "exploring"  ? Why::exploring
           : word == "guess"    ? Why::guess
           : word == "forced"   ? Why::forced
           : word == "training" ? Why::training
                                : Why::fastest;
}

Activity activity_of(std::string_view category) {
    return category == "call"      ? Activity::call
           : category == "copy"    ? Activity::copy
           : category == "prepare" ? Activity::prepare
                                   : Activity::other;
}

class Builder {
public:
    void take(const Event& event) {
        const std::string_view phase = event.text(Field::ph);
        if (phase == "X") {
            take_slice(event);
        } else if (phase == "M") {
            take_metadata(event);
        } else if ((phase == "s" || phase == "f") && event.text(Field::cat) == "dependency") {
            take_arrow_end(event, phase == "f");
        } else if (event.text(Field::cat) == "end") {
            trace_.has_end = true;
            trace_.dropped_events = event.number(Field::dropped_events).value_or(0);
        }
    }

    bool is_of_tutti() const { return is_of_tutti_; }

    Trace finish() {
        order_lanes();
        std::ranges::sort(trace_.slices, [](const Slice& one, const Slice& other) {
            return std::tie(one.start, other.duration, one.is_nested, one.lane, one.call) <
                   std::tie(other.start, one.duration, other.is_nested, other.lane, other.call);
        });
        if (!trace_.slices.empty()) {
            trace_.start = trace_.slices.front().start;
            trace_.end = std::ranges::max(trace_.slices, {}, &Slice::end).end();
        }
        return std::move(trace_);
    }

private:
    using Arrow = std::array<std::optional<Dependency::End>, 2>;

    void take_metadata(const Event& event) {
        const std::string_view name = event.text(Field::name);
        if (name == "tutti") {
            if (event.required_number(Field::format) > newest_format) {
                throw FaultyEvent("a newer Tutti wrote this trace; use that one's 'tutti report'");
            }
            is_of_tutti_ = true;
            trace_.machine = event.text(Field::machine);
        } else if (name == "process_name") {
            trace_.program = event.text(Field::label);
        } else if (name == "thread_name") {
            const std::uint32_t lane = lane_of(event);
            trace_.lanes[lane] = event.text(Field::label);
        }
    }

    void take_arrow_end(const Event& event, bool is_head) {
        if (arrows_.size() <= most_dependencies) {
            arrows_[event.required_number(Field::flow)][is_head ? 1 : 0] = {
                lane_of(event), event.required_number(Field::ts) * microsecond};
        }
    }

    void take_slice(const Event& event) {
        const Activity activity = activity_of(event.text(Field::cat));
        Slice slice = {.start = event.required_number(Field::ts) * microsecond,
                       .duration = event.required_number(Field::dur) * microsecond,
                       .lane = lane_of(event),
                       .kind = kind_of(event, activity)};
        if (activity == Activity::call) {
            describe_call(event, slice);
        } else if (activity != Activity::other) {
            slice.call = static_cast<std::int64_t>(event.number(Field::call).value_or(-1));
            slice.bytes = event.number(Field::bytes).value_or(0);
        }
        trace_.slices.push_back(slice);
    }

    void describe_call(const Event& event, Slice& slice) {
        const auto seconds = [&](Field field) {
            return static_cast<float>(event.number(field).value_or(0) * microsecond);
        };
        slice.call = static_cast<std::int64_t>(event.number(Field::id).value_or(-1));
        slice.predicted_seconds = seconds(Field::predicted_us);
        slice.waited_seconds = seconds(Field::waited_us);
        slice.threads =
            static_cast<std::uint16_t>(std::min(event.number(Field::threads).value_or(1), 65535.0));
        slice.why = why_of(event.text(Field::why));
        slice.is_cold = event.flag(Field::cold);
        slice.is_part = event.flag(Field::part);
        slice.is_nested = event.flag(Field::nested);
        slice.first_value = static_cast<std::uint32_t>(trace_.values.size());
        for (const auto& entry : event.context) {
            trace_.values.push_back(entry.second);
        }
        if (const std::string_view error = event.text(Field::error); !error.empty()) {
            if (trace_.errors.back() != error) {
                trace_.errors.emplace_back(error);
            }
            slice.error = static_cast<std::uint32_t>(trace_.errors.size() - 1);
        }
    }

    std::uint32_t lane_of(const Event& event) {
        const std::pair key(event.number(Field::pid).value_or(0), event.number(Field::tid).value_or(0));
        const auto [found, is_new] = lanes_.try_emplace(key, trace_.lanes.size());
        if (is_new) {
            trace_.lanes.push_back(fmt::format("thread {}", key.second));
        }
        return found->second;
    }

    std::uint32_t kind_of(const Event& event, Activity activity) {
        // The "args" of other categories may be of any type.
        const auto text = [&](Field field) { return activity != Activity::other ? event.text(field) : ""; };
        const auto context =
            std::span(event.context).first(activity == Activity::call ? event.context.size() : 0);
        key_.assign(1, static_cast<char>(activity));
        const auto add = [&](std::string_view part) {
            key_.append(std::to_string(part.size())).append(":").append(part);
        };
        add(event.text(Field::name));
        for (const Field field : {Field::interface, Field::device, Field::operand, Field::memory}) {
            add(text(field));
        }
        for (const auto& entry : context) {
            add(entry.first);
        }
        const auto [found, is_new] = kinds_.try_emplace(key_, trace_.kinds.size());
        if (is_new) {
            Kind& kind = trace_.kinds.emplace_back();
            kind.activity = activity;
            kind.name = event.text(Field::name);
            kind.interface = text(Field::interface);
            kind.device = text(Field::device);
            kind.operand = text(Field::operand);
            kind.is_of_pointer = text(Field::memory) == "pointer";
            for (const auto& entry : context) {
                kind.context.push_back(entry.first);
            }
            if (activity == Activity::call && (kind.name.empty() || kind.interface.empty())) {
                throw FaultyEvent("a call must have a 'name', and an 'interface' among its 'args'");
            }
        }
        return found->second;
    }

    /// By their threads' numbers, so that the order of the events does not matter.
    void order_lanes() {
        std::vector<std::uint32_t> places(lanes_.size());
        Words names;
        for (const auto& entry : lanes_) {
            places[entry.second] = static_cast<std::uint32_t>(names.size());
            names.push_back(trace_.lanes[entry.second]);
        }
        trace_.lanes = std::move(names);
        for (Slice& slice : trace_.slices) {
            slice.lane = places[slice.lane];
        }
        for (const auto& entry : arrows_) {
            const auto& [from, to] = entry.second;
            if (from && to && arrows_.size() <= most_dependencies) {
                trace_.dependencies.push_back(
                    {{places[from->lane], from->time}, {places[to->lane], to->time}});
            }
        }
    }

    Trace trace_;
    bool is_of_tutti_ = false;
    std::map<std::pair<double, double>, std::uint32_t> lanes_;
    std::unordered_map<std::string, std::uint32_t> kinds_;
    std::map<double, Arrow> arrows_;
    std::string key_;
};

}  // namespace

Trace read_trace(const Path& file) {
    Builder builder;
    read_events(file, [&](const Event& event) { builder.take(event); });
    if (!builder.is_of_tutti()) {
        throw std::runtime_error(
            fmt::format("'{}' is no trace of Tutti's, since it has no event named \"tutti\"; run a program "
                        "with TUTTI_TRACE=FILE to get one",
                        shown(file)));
    }
    return builder.finish();
}

}  // namespace tutti::tool::report
