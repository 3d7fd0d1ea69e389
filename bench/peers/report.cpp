#include "report.hpp"

#include <algorithm>

#include "../common/tally.hpp"

namespace {

constexpr double wanted_mean_over_starpu = 1.5;
constexpr double wanted_worst = 0.97;

std::string formatted(const char* format, double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), format, value);
    return text.data();
}

std::string in_milliseconds(double seconds) {
    return formatted(seconds < 1e-3 ? "%.4f" : seconds < 0.1 ? "%.2f" : "%.0f", seconds * 1e3);
}

using Rivals = std::span<const std::optional<Timing>>;

/// How many times as fast as the best of them Tutti is.
std::optional<double> ratio_to(Rivals rivals, const Case& one) {
    const std::optional<double> least = least_seconds(rivals);
    return least ? std::optional(*least / one.tutti.seconds) : std::nullopt;
}

std::string judged(double figure, std::optional<double> wanted) {
    return formatted("%.3f", figure) + (!wanted ? "" : figure >= *wanted ? " met" : " MISSED");
}

void print_summary(const std::vector<Job>& jobs, const char* title, Rivals (*rivals_of)(const Case&),
                   std::optional<double> wanted_mean) {
    std::array<Tally, workload_names.size()> tallies;
    Tally all;
    for (const Job& job : jobs) {
        for (const Case& one : job.cases) {
            if (const auto ratio = job.is_heat ? std::nullopt : ratio_to(rivals_of(one), one)) {
                tallies.at(static_cast<std::size_t>(job.workload)).add(*ratio, name_of(job, one));
                all.add(*ratio, name_of(job, one));
            }
        }
    }
    if (all.cases() == 0) {
        return;
    }
    std::printf("\nAgainst %s: %snever below %.2f\n%-16s %5s  %-14s %-14s %5s  %s\n", title,
                wanted_mean ? formatted("a geometric mean of %.1f, and ", *wanted_mean).c_str() : "",
                wanted_worst, "", "cases", "mean", "worst", "below", "worst case");
    const auto print = [&](const char* name, const Tally& tally) {
        std::printf("%-16s %5d  %-14s %-14s %5d  %s\n", name, tally.cases(),
                    judged(tally.mean(), wanted_mean).c_str(), judged(tally.worst(), wanted_worst).c_str(),
                    tally.cases_below(wanted_worst), tally.worst_case().c_str());
    };
    Tally means;
    for (std::size_t workload = 0; workload < tallies.size(); ++workload) {
        if (tallies[workload].cases() > 0) {
            print(workload_names[workload], tallies[workload]);
            means.add(tallies[workload].mean());
        }
    }
    print("all cases", all);
    std::printf("%-23s %s\n", "workloads equally", judged(means.mean(), wanted_mean).c_str());
}

}  // namespace

std::string percent(double share) {
    return formatted("%.0f%%", share * 100);
}

std::string in_bytes(std::uint64_t bytes) {
    const auto amount = static_cast<double>(bytes);
    return amount < 1e4   ? formatted("%.0fB", amount)
           : amount < 1e7 ? formatted("%.0fkB", amount / 1e3)
                          : formatted("%.0fMB", amount / 1e6);
}

std::optional<double> least_seconds(Rivals timings) {
    std::optional<double> least;
    for (const std::optional<Timing>& timing : timings) {
        if (timing) {
            least = std::min(timing->seconds, least.value_or(timing->seconds));
        }
    }
    return least;
}

void print_heading(std::FILE* out) {
    std::fprintf(out, "%-38s %8s %8s %8s %8s %8s %8s %7s %7s  %s\n", "milliseconds", "Tutti", "cpu", "openmp",
                 "cuda", "narrow", "wide", "StarPU/", "target/", "Tutti's calls; the best target's variant");
}

void print_row(std::FILE* out, const Job& job, const Case& one) {
    std::fprintf(out, "%-38s %8s", name_of(job, one).c_str(), in_milliseconds(one.tutti.seconds).c_str());
    std::string notes = one.tutti.note;
    for (std::size_t target = 0; target < one.forced.size(); ++target) {
        const std::optional<Timing>& timing = one.forced[target];
        const char* otherwise = one.is_dropped[target] ? "dropped" : "-";
        std::fprintf(out, " %8s", timing ? in_milliseconds(timing->seconds).c_str() : otherwise);
        if (timing && timing->seconds == least_seconds(one.forced) && !timing->note.empty()) {
            notes += "; " + timing->note;
        }
    }
    for (const std::optional<Timing>& timing : one.starpu) {
        std::fprintf(out, " %8s", timing ? in_milliseconds(timing->seconds).c_str() : "-");
    }
    for (const std::optional<double> ratio : {ratio_to(one.starpu, one), ratio_to(one.forced, one)}) {
        std::fprintf(out, " %7s", ratio ? formatted("%.3f", *ratio).c_str() : "-");
    }
    std::fprintf(out, "  %s%s\n", notes.c_str(), one.results_agree ? "" : "; RESULTS DIFFER");
}

void print_report(const std::vector<Job>& jobs) {
    std::puts("\nnarrow and wide are StarPU's set-ups. A dropped target lost plainly at smaller sizes.");
    print_heading(stdout);
    for (const Job& job : jobs) {
        for (const Case& one : job.cases) {
            if (!job.is_heat) {
                print_row(stdout, job, one);
            }
        }
    }
    print_summary(
        jobs, "StarPU", [](const Case& one) { return Rivals(one.starpu); }, wanted_mean_over_starpu);
    print_summary(
        jobs, "the best single target", [](const Case& one) { return Rivals(one.forced); }, std::nullopt);
}
