#include "report.hpp"

#include <cstdio>

#include "../common/timing.hpp"

namespace {

constexpr double share_of_best_cut = 0.95;
constexpr double share_of_best_single = 0.97;
constexpr double gain_over_best_single = 1.2;

void print_time(const char* label, const Timed& timed) {
    std::printf("  %-15s %9.3f ms  %s\n", label, timed.seconds * 1e3, describe(timed.way).c_str());
}

void print_ratios(const Workload& workload, const Outcome& outcome) {
    const double single = std::min(outcome.host.seconds, outcome.device.seconds);
    const double of_cut = std::min(single, outcome.best_cut.seconds) / outcome.tutti.seconds;
    const double of_single = single / outcome.tutti.seconds;
    std::printf("  speed: %.3f of the sweep's best (%.2f %s), %.3f of the best single device (%.2f %s",
                of_cut, share_of_best_cut, verdict(share_of_best_cut, of_cut), of_single,
                share_of_best_single, verdict(share_of_best_single, of_single));
    if (workload.amount > 0) {
        std::printf(", %.1f %s", gain_over_best_single, verdict(gain_over_best_single, of_single));
    }
    std::printf("); %d rounds\n", outcome.rounds);
}

/// Even work cannot be done faster than at both sides' rates together, the device's being its best in chunks.
void print_rates(const Workload& workload, const Outcome& outcome) {
    double in_chunks = outcome.device.seconds;
    for (const auto& [cut, seconds] : outcome.sweep) {
        in_chunks = cut.host_share == 0 ? std::min(in_chunks, seconds) : in_chunks;
    }
    const auto rate = [&](double seconds) { return workload.amount / seconds / 1e9; };
    const double host = rate(outcome.host.seconds);
    const double device = rate(outcome.device.seconds);
    std::printf("  rates in %s: host %.3g, device with copies %.3g, or at best in chunks %.3g; %s %.2f\n",
                workload.rate_unit, host, device, rate(in_chunks),
                workload.is_uneven ? "even work would gain at most" : "they bound the gain at",
                (host + rate(in_chunks)) / std::max(host, device));
}

/// A line for each device variant, order and number of chunks.
void print_sweep(const Sweep& sweep) {
    std::printf("  sweep, as the host's share:ms");
    std::string previous;
    for (const auto& [cut, seconds] : sweep) {
        const std::string series = std::to_string(cut.chunks) + " x " + short_name(cut.device_variant) +
                                   (cut.order == tutti::Order::by_cost ? " by cost" : " as given");
        if (series != previous) {
            std::printf("\n    %s", series.c_str());
        }
        std::printf(" %s:%.3g", percent(cut.host_share).c_str(), seconds * 1e3);
        previous = series;
    }
    std::printf("\n");
}

}  // namespace

void report(const Workload& workload, const Outcome& outcome) {
    print_time("Tutti at first", outcome.first);
    print_time("Tutti", outcome.tutti);
    print_time("host", outcome.host);
    print_time("device", outcome.device);
    print_time("best cut", outcome.best_cut);
    print_ratios(workload, outcome);
    if (workload.amount > 0) {
        print_rates(workload, outcome);
    }
    print_sweep(outcome.sweep);
}
