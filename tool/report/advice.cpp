#include "report/advice.hpp"

#include <fmt/core.h>

#include "models/layout.hpp"
#include "report/html.hpp"
#include "report/losers.hpp"

namespace tutti::tool::report {
namespace {

using Advices = std::vector<Advice>;

/// What could save less than this share of the run is not worth a reader's time.
constexpr double least_share_of_run = 0.01;
/// Of the time of some calls, for an overhead to be named.
constexpr double large_share = 0.3;
constexpr double large_share_for_trials = 0.05;
/// Fewer repeats than this are no habit.
constexpr double habit = 8;
constexpr double many_tiny_calls = 1000;
constexpr double busy_enough = 0.2;
constexpr Seconds long_enough_for_a_device = 0.1;
constexpr std::size_t enough_points = 8;
constexpr std::size_t most_error_bytes = 400;

constexpr const char* train_on_program = "tutti train -- PROGRAM ARGS...";

/// The share of an overhead in the time of calls that it comes on top of.
double share_beside(const Tally& overhead, const Tally& calls) {
    return overhead.seconds > 0 ? overhead.seconds / (overhead.seconds + calls.seconds) : 0;
}

std::string copies_text(const Tally& copies, std::string_view noun) {
    return fmt::format("{} moved {} in {}", count_text(copies.count, noun), bytes_text(copies.bytes),
                       time_text(copies.seconds));
}

void advise_on_overheads(const std::string& name, const Usage& usage, Advices& all) {
    const Tally& calls = usage.pointer_calls;
    if (const double share = share_beside(usage.pointer_copies, calls);
        calls.count > 1 && share >= large_share) {
        all.push_back(
            {"copying", name,
             fmt::format("These calls spend {} of their time copying: use a container.", share_text(share)),
             fmt::format("{} on plain arrays ran for {}, and their {}.", count_text(calls.count, "call"),
                         time_text(calls.seconds), copies_text(usage.pointer_copies, "transfer")),
             "A plain array goes to the device and back on every call, while a tutti::Vector or Matrix stays "
             "where it was used. To keep the arrays, put the loop in a tutti::Region, or have that done:",
             "tutti rewrite FILE", usage.pointer_copies.seconds});
    }
    if (const double share = share_beside(usage.fetches, usage.host_calls);
        usage.fetches.count >= habit && share >= large_share) {
        all.push_back(
            {"fetching", name,
             fmt::format("Its calls on the host spend {} of their time fetching from a device.",
                         share_text(share)),
             fmt::format("{} ran for {} there, after {}.", count_text(usage.host_calls.count, "call"),
                         time_text(usage.host_calls.seconds), copies_text(usage.fetches, "download")),
             "Give it a variant for the device that makes its operands. Even a slow one spares the trip.", "",
             usage.fetches.seconds});
    }
    if (const double share = share_beside(usage.prepared, usage.calls);
        usage.prepared.count >= habit && share >= large_share) {
        all.push_back({"preparing", name,
                       fmt::format("These calls spend {} of their time preparing.", share_text(share)),
                       fmt::format("Its set-up ran {}, for {} in all, beside {} of running.",
                                   count_text(usage.prepared.count, "time"),
                                   time_text(usage.prepared.seconds), time_text(usage.calls.seconds)),
                       "A prepare function runs again whenever its operands may have changed. Keep those in "
                       "containers, and use read() rather than write() where the program only looks at them.",
                       "", usage.prepared.seconds});
    }
    if (usage.tiny_calls.count >= std::max(many_tiny_calls, usage.calls.count / 2)) {
        all.push_back({"tiny", name, "Most calls are too short to repay a choice.",
                       fmt::format("{} of {} ran for less than {}.", count_text(usage.tiny_calls.count),
                                   count_text(usage.calls.count, "call"), time_text(Usage::tiny)),
                       "A team of threads or a device takes microseconds to start. Make the loop around "
                       "these calls the component, so that one call does the work of many.",
                       "", usage.tiny_calls.seconds});
    }
}

void advise_on_learning(const std::string& name, const Usage& usage, Advices& all) {
    const auto is_much = [&](const Tally& some) { return some.seconds > large_share * usage.calls.seconds; };
    const auto part_text = [&](const Tally& some) {
        return fmt::format("{} of {}, which took {} of its {},", count_text(some.count),
                           count_text(usage.calls.count, "call"), time_text(some.seconds),
                           time_text(usage.calls.seconds));
    };
    if (is_much(usage.unpredicted)) {
        all.push_back({"untrained", name, "It ran untrained, so its variants were chosen by guess.",
                       part_text(usage.unpredicted) + " had too few samples to go by.",
                       "Each run learns a little. Training gets there at once:", train_on_program,
                       usage.unpredicted.seconds});
    }
    if (usage.lost_to_trials > large_share_for_trials * usage.calls.seconds) {
        all.push_back({"exploring", name,
                       fmt::format("Trying other variants cost {} of its time.",
                                   share_text(usage.lost_to_trials / usage.calls.seconds)),
                       fmt::format("{} took {} longer than the ordinary calls with the same context.",
                                   count_text(usage.trials.count, "trial"), time_text(usage.lost_to_trials)),
                       "Trials die down as the models settle. Train once, and set TUTTI_LEARN=off for the "
                       "runs that you time:",
                       train_on_program, usage.lost_to_trials});
    }
    Accuracy sum;
    for (const auto& entry : usage.runners) {
        sum.count += entry.second.accuracy.count;
        sum.misses += entry.second.accuracy.misses;
        sum.missed_seconds += entry.second.accuracy.missed_seconds;
    }
    if (sum.misses >= std::max(habit, large_share * sum.count)) {
        all.push_back({"mispredicted", name, "Its times are badly predicted, so the choice may be wrong.",
                       fmt::format("{} of {} were off by more than a factor of {}, and by {} in all.",
                                   count_text(sum.misses), count_text(sum.count, "prediction"),
                                   Accuracy::tolerated_factor, time_text(sum.missed_seconds)),
                       "If time depends on something beyond the extents, declare that as a feature. If the "
                       "machine was busy, run again. Otherwise train on the program's own calls:",
                       train_on_program, sum.missed_seconds});
    }
}

void advise_on_device(const std::string& name, const DeviceUsage& usage, Seconds span, Advices& all) {
    Tally trips = usage.own_downloads;
    trips += usage.returns;
    if (const double share = share_beside(trips, usage.calls);
        usage.own_downloads.count >= habit && share >= large_share) {
        const std::string operands = joined(usage.returned_operands, ", ");
        const std::string returns = usage.returns.count == 0
                                        ? ""
                                        : fmt::format(" Then {} of the same sizes{} took {}.",
                                                      count_text(usage.returns.count, "upload"),
                                                      operands.empty() ? "" : " (" + operands + ")",
                                                      time_text(usage.returns.seconds));
        all.push_back(
            {"ping-pong", name,
             fmt::format("Containers keep leaving it for the host, which takes {} of its time.",
                         share_text(share)),
             fmt::format("For the program's own accesses, or for lack of room, {}.{} Its calls ran for {}.",
                         copies_text(usage.own_downloads, "download"), returns,
                         time_text(usage.calls.seconds)),
             "Look at the data less often, or only at a slice. Use read() where nothing changes, since "
             "write() drops the device's copy. Make the host's step between the calls a component too.",
             "", trips.seconds});
    }
    if (usage.calls.count > 0 && span >= long_enough_for_a_device && usage.busy < busy_enough * span) {
        all.push_back({"idle", name,
                       fmt::format("It is idle for {} of the run.", share_text(1 - usage.busy / span)),
                       fmt::format("Its {} kept it busy for {} of {}.", count_text(usage.calls.count, "call"),
                                   time_text(usage.busy), time_text(span)),
                       "The timeline shows what goes on meanwhile. Calls on containers return at once, so "
                       "make many before reading a result, and the device works while the host does."});
    }
}

/// A GPU that was probed under both CUDA and OpenCL is one device, which a process uses through only one.
void advise_on_unused_devices(const runtime::Description& platform, const Totals& totals, Seconds span,
                              Advices& all) {
    Words known;
    for (const runtime::Device& device : platform.devices) {
        const auto used = totals.devices.find(device.title());
        if (used != totals.devices.end() && used->second.calls.count > 0) {
            known.push_back(device.name);
        }
    }
    for (const runtime::Device& device : platform.devices) {
        if (device.type != "cpu" && !contains(known, device.name) && span >= long_enough_for_a_device) {
            known.push_back(device.name);
            all.push_back(
                {"idle", device.title(), "No call ran on it.",
                 fmt::format("The machine has this device, and the run's {} went elsewhere.",
                             count_text(totals.calls.count, "call")),
                 "Either no component has a variant for it, or none repays its copies. The curves show the "
                 "sizes from which it wins, and this says why each call went where it did:",
                 "TUTTI_EXPLAIN=1 PROGRAM ARGS..."});
        }
    }
}

void advise_on_models(const std::string& name, LearntComponent& component, const std::string& store,
                      bool has_trace, Advices& all) {
    for (const auto& [variant, fault] : component.faults) {
        all.push_back(
            {"faulty", name, fmt::format("{} failed in training.", variant), clipped(fault, most_error_bytes),
             "It now runs only where no other variant can. Mend it, and check it against the others:",
             "tutti verify main.xml --only " + shell_quoted(name_in(name)), 0, true});
    }
    Words losers;
    Words lags;
    for (const Loser& loser : losers_in(component)) {
        losers.push_back(loser.variant);
        lags.push_back(fmt::format(
            "{} took at least {:.3g} times as long as a rival on the same device, at each of its {}.",
            loser.variant, loser.least_lag, counted(loser.points, "point")));
    }
    if (!losers.empty()) {
        all.push_back({"loser", name,
                       fmt::format("{} never win{}.", joined(losers, ", "), losers.size() == 1 ? "s" : ""),
                       joined(lags, " "),
                       "A loser costs only compiling and rare trials, and may be needed where its rivals "
                       "cannot run. This leaves out those that are safe to drop:",
                       "tutti compose main.xml --drop-losers --models " + shell_quoted(store)});
    }
    std::size_t points = 0;
    for (const Comparison& comparison : component.comparisons) {
        points += comparison.points;
    }
    // A trace shows whether the few points were the ones that the program needs.
    if (!has_trace && points < enough_points) {
        all.push_back(
            {"untrained", name, "It is hardly trained.",
             fmt::format("Its variants have been timed at {} in all.", counted(points, "point")),
             "That serves a program that stays at those sizes. For any other, train over the ranges:",
             "tutti train main.xml --only " + shell_quoted(name_in(name))});
    }
}

}  // namespace

std::vector<Advice> advice_on(Learnt& learnt, const Totals& totals, Seconds span) {
    Advices all;
    for (const auto& [name, usage] : totals.components) {
        if (usage.failed.count > 0) {
            all.push_back({"failed", name,
                           fmt::format("{} of {} failed.", count_text(usage.failed.count),
                                       count_text(usage.calls.count, "call")),
                           "The first said: " + clipped(usage.first_error, most_error_bytes),
                           "What depended on them was cancelled. The timeline marks them, and this runs "
                           "every variant on the same inputs:",
                           "tutti verify -- PROGRAM ARGS...", 0, true});
        }
        advise_on_overheads(name, usage, all);
        advise_on_learning(name, usage, all);
    }
    for (const auto& [name, usage] : totals.devices) {
        advise_on_device(name, usage, span, all);
    }
    if (learnt.platform) {
        advise_on_unused_devices(*learnt.platform, totals, span, all);
    }
    for (auto& [name, component] : learnt.components) {
        advise_on_models(name, component, learnt.store, !totals.components.empty(), all);
    }
    std::erase_if(
        all, [&](const Advice& one) { return one.at_stake > 0 && one.at_stake < least_share_of_run * span; });
    std::ranges::sort(all, {}, [](const Advice& one) {
        return std::tuple(!one.is_fault, -one.at_stake, one.subject, one.finding);
    });
    return all;
}

}  // namespace tutti::tool::report
