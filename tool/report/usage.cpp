#include "report/usage.hpp"

#include <algorithm>
#include <cmath>

namespace tutti::tool::report {
namespace {

constexpr std::size_t most_clusters = 400;
constexpr double finest_clusters_per_octave = 8;
constexpr std::size_t most_operands_named = 3;
/// A trace has no finer times, and zero has no place on a logarithmic axis.
constexpr Seconds resolution = 1e-9;

using Slices = std::vector<const Slice*>;

/// The lower one; zero if there are none.
template <class Measure>
double median_of(const Slices& slices, const Measure& measure) {
    std::vector<double> values(slices.size());
    std::ranges::transform(slices, values.begin(), measure);
    if (values.empty()) {
        return 0;
    }
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// On a grid that is made coarser until they are few enough.
std::vector<Cluster> clusters_of(const Slices& calls) {
    using Grid = std::map<std::pair<long, long>, Cluster>;  // with sums of logarithms
    const auto add = [](Cluster& sum, const Cluster& more) {
        sum = {sum.predicted + more.predicted, sum.actual + more.actual, sum.count + more.count};
    };
    const auto step_of = [](double octaves) {
        return std::lround(std::floor(octaves * finest_clusters_per_octave));
    };
    Grid grid;
    for (const Slice* call : calls) {
        const Cluster one = {std::log2(double{call->predicted_seconds}),
                             std::log2(std::max(call->duration, resolution)), 1};
        add(grid[{step_of(one.predicted), step_of(one.actual)}], one);
    }
    while (grid.size() > most_clusters) {
        Grid coarser;
        for (const auto& [place, sum] : grid) {
            add(coarser[{place.first >> 1, place.second >> 1}], sum);
        }
        grid = std::move(coarser);
    }
    std::vector<Cluster> clusters;
    for (const auto& [place, sum] : grid) {
        clusters.push_back(
            {std::exp2(sum.predicted / sum.count), std::exp2(sum.actual / sum.count), sum.count});
    }
    return clusters;
}

Accuracy accuracy_of(Slices calls, bool is_on_host) {
    std::erase_if(calls, [](const Slice* call) {
        return call->predicted_seconds == 0 || call->is_cold || call->error != 0;
    });
    Accuracy accuracy;
    for (const Slice* call : calls) {
        const Seconds predicted = call->predicted_seconds;
        const auto [least, most] = std::minmax(predicted, call->duration);
        accuracy.count += 1;
        const Seconds slack = !is_on_host && predicted > call->duration ? Accuracy::tolerated_launch
                                                                        : Accuracy::tolerated_seconds;
        if (most > Accuracy::tolerated_factor * least && most - least > slack) {
            accuracy.misses += 1;
            accuracy.missed_seconds += most - least;
        }
    }
    accuracy.median_ratio =
        median_of(calls, [](const Slice* call) { return call->duration / call->predicted_seconds; });
    accuracy.clusters = clusters_of(calls);
    return accuracy;
}

Seconds median_duration(const Slices& slices) {
    return median_of(slices, [](const Slice* slice) { return slice->duration; });
}

Seconds lost_to_trials(const Trace& trace, const Slices& calls) {
    const auto is_before = [&](const Slice* one, const Slice* other) {
        return std::ranges::lexicographical_compare(trace.context_of(*one), trace.context_of(*other));
    };
    struct Alike {
        Slices trials;
        Slices ordinary;
    };
    std::map<const Slice*, Alike, decltype(is_before)> by_context(is_before);
    for (const Slice* call : calls) {
        if (call->why == Why::exploring) {
            by_context[call].trials.push_back(call);
        }
    }
    for (const Slice* call : calls) {
        const auto found = by_context.find(call);
        if (found != by_context.end() && call->why == Why::fastest && call->error == 0) {
            found->second.ordinary.push_back(call);
        }
    }
    Seconds lost = 0;
    for (const auto& [call, alike] : by_context) {
        const Seconds usual = median_duration(alike.ordinary);
        for (const Slice* trial : alike.trials) {
            lost += alike.ordinary.empty() ? 0 : trial->duration - usual;
        }
    }
    return std::max(lost, 0.0);
}

void count_call(const Trace& trace, const Slice& call, Usage& usage) {
    const bool is_forced = call.why == Why::forced || call.why == Why::training;
    const bool is_unpredicted =
        call.why == Why::guess || (call.why == Why::fastest && call.predicted_seconds == 0);
    for (const auto& [tally, holds] :
         {std::pair(&usage.calls, true),
          {&usage.parts, call.is_part},
          {&usage.forced, is_forced},
          {&usage.unpredicted, is_unpredicted && !call.is_nested && !call.is_part},
          {&usage.trials, call.why == Why::exploring},
          {&usage.tiny_calls, call.duration < Usage::tiny && call.error == 0},
          {&usage.host_calls, trace.kind_of(call).device.empty()},
          {&usage.failed, call.error != 0}}) {
        if (holds) {
            tally->add(call);
        }
    }
    if (usage.first_error.empty()) {
        usage.first_error = trace.errors[call.error];
    }
}

/// The calls that the slices of some kinds are, or were made for.
class Calls {
public:
    Calls(const Trace& trace, bool (*holds)(const Kind&)) {
        for (const Slice& slice : trace.slices) {
            if (holds(trace.kind_of(slice))) {
                numbers_.push_back(slice.call);
            }
        }
        std::ranges::sort(numbers_);
    }

    bool has(const Slice& slice) const {
        return slice.call >= 0 && std::ranges::binary_search(numbers_, slice.call);
    }

private:
    std::vector<std::int64_t> numbers_;
};

/// From all the slices that name one interface.
Usage usage_of(const Trace& trace, const Slices& slices, const Calls& with_pointers, const Calls& on_host) {
    Usage usage;
    Slices calls;
    std::map<std::uint32_t, Slices> by_kind;
    for (const Slice* slice : slices) {
        const Kind& kind = trace.kind_of(*slice);
        if (kind.activity == Activity::call) {
            count_call(trace, *slice, usage);
            calls.push_back(slice);
            by_kind[slice->kind].push_back(slice);
            if (with_pointers.has(*slice)) {
                usage.pointer_calls.add(*slice);
            }
        } else if (kind.activity == Activity::prepare) {
            usage.prepared.add(*slice);
        } else {
            usage.copies.add(*slice);
            if (kind.is_of_pointer) {
                usage.pointer_copies.add(*slice);
            } else if (kind.name == "download" && on_host.has(*slice)) {
                usage.fetches.add(*slice);
            }
        }
    }
    usage.lost_to_trials = lost_to_trials(trace, calls);
    std::map<Runner, Slices> by_runner;
    for (const auto& [kind, own] : by_kind) {
        std::ranges::copy(own, std::back_inserter(by_runner[runner_of(trace.kinds[kind])]));
    }
    for (const auto& [runner, own] : by_runner) {
        RunnerUsage& one = usage.runners[runner];
        std::ranges::for_each(own, [&](const Slice* call) { one.calls.add(*call); });
        one.median = median_duration(own);
        one.median_wait = median_of(own, [](const Slice* call) { return call->waited_seconds; });
        one.accuracy = accuracy_of(own, runner.device == "host");
    }
    return usage;
}

/// From all the slices that name one device.
DeviceUsage device_usage_of(const Trace& trace, const Slices& slices, const Calls& on_host) {
    DeviceUsage usage;
    Seconds busy_until = 0;
    std::map<double, double> downloaded;  // by size: how many have not gone back
    for (const Slice* slice : slices) {
        const Kind& kind = trace.kind_of(*slice);
        const bool is_of_container = kind.activity == Activity::copy && !kind.is_of_pointer;
        if (kind.activity == Activity::call && !slice->is_nested) {
            usage.calls.add(*slice);
            usage.busy += std::max(slice->end() - std::max(slice->start, busy_until), 0.0);
            busy_until = std::max(busy_until, slice->end());
        } else if (is_of_container && kind.name == "download" && !on_host.has(*slice)) {
            usage.own_downloads.add(*slice);
            downloaded[slice->bytes] += 1;
        } else if (is_of_container && kind.name == "upload" && downloaded[slice->bytes] > 0) {
            usage.returns.add(*slice);
            downloaded[slice->bytes] -= 1;
            if (!kind.operand.empty() && usage.returned_operands.size() < most_operands_named) {
                add_once(usage.returned_operands, kind.operand + " of " + kind.interface);
            }
        }
    }
    return usage;
}

/// Leaves out the slices for which that name is empty.
std::map<std::string, Slices> grouped(const Trace& trace, std::string Kind::* name) {
    std::map<std::string, Slices> groups;
    std::vector<Slices*> by_kind;
    by_kind.reserve(trace.kinds.size());
    for (const Kind& kind : trace.kinds) {
        by_kind.push_back((kind.*name).empty() ? nullptr : &groups[kind.*name]);
    }
    for (const Slice& slice : trace.slices) {
        if (by_kind[slice.kind] != nullptr) {
            by_kind[slice.kind]->push_back(&slice);
        }
    }
    return groups;
}

}  // namespace

Runner runner_of(const Kind& kind) {
    return {kind.name, kind.device.empty() ? "host" : kind.device};
}

Words components_by_time(const Totals& totals) {
    Words names;
    for (const auto& entry : totals.components) {
        names.push_back(entry.first);
    }
    std::ranges::sort(names, {}, [&](const std::string& name) {
        return std::pair(-totals.components.at(name).calls.seconds, name);
    });
    return names;
}

Totals totals_of(const Trace& trace) {
    const Calls with_pointers(trace, [](const Kind& kind) { return kind.is_of_pointer; });
    const Calls on_host(
        trace, [](const Kind& kind) { return kind.activity == Activity::call && kind.device.empty(); });
    Totals totals;
    for (const auto& [interface, slices] : grouped(trace, &Kind::interface)) {
        totals.components[interface] = usage_of(trace, slices, with_pointers, on_host);
    }
    for (const auto& [device, slices] : grouped(trace, &Kind::device)) {
        totals.devices[device] = device_usage_of(trace, slices, on_host);
    }
    for (const Slice& slice : trace.slices) {
        const Activity activity = trace.kind_of(slice).activity;
        if (activity == Activity::call) {
            totals.calls += {1, slice.is_nested ? 0 : slice.duration};
        } else if (activity == Activity::copy) {
            totals.copies.add(slice);
        }
    }
    return totals;
}

}  // namespace tutti::tool::report
