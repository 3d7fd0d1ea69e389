#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <sstream>

namespace {

std::string duration_text(double seconds) {
    const char* unit = " s ";
    for (const char* smaller : {" ms", " us", " ns"}) {
        if (seconds < 0.9995) {
            seconds *= 1000;
            unit = smaller;
        }
    }
    std::ostringstream text;
    text << std::fixed << std::setprecision((seconds < 99.95 ? 1 : 0) + (seconds < 9.995 ? 1 : 0)) << seconds
         << unit;
    return text.str();
}

/// A variant's name without its interface's.
std::string short_name(const std::string& variant) {
    return variant.substr(variant.find('_') + 1);
}

double total_calls(const Outcome& outcome) {
    double total = 0;
    for (const auto& [variant, calls] : outcome.chosen) {
        total += static_cast<double>(calls);
    }
    return total;
}

std::string chosen_text(const Outcome& outcome) {
    std::string text;
    for (const auto& [variant, calls] : outcome.chosen) {
        text += (text.empty() ? "" : ", ") + short_name(variant);
        if (outcome.chosen.size() > 1) {
            const double share = static_cast<double>(calls) / total_calls(outcome);
            text += " " + std::to_string(std::lround(100 * share)) + "%";
        }
    }
    return text;
}

}  // namespace

std::string target_of(const std::string& variant) {
    if (variant.ends_with("_openmp")) {
        return "threaded";
    }
    if (variant.ends_with("_opencl")) {
        return "OpenCL";
    }
    return short_name(variant).starts_with("cu") ? "CUDA" : "sequential";
}

void Report::begin_table(const std::string& title, const std::string& interface,
                         const std::vector<std::string>& contenders) {
    interface_ = interface;
    contenders_ = contenders;
    std::printf("\n%s\n%-32s", title.c_str(), "case");
    for (const std::string& contender : contenders_) {
        std::printf("%10s", short_name(contender).c_str());
    }
    std::puts(std::ranges::count(contenders_, unforced) > 0 ? "  share  chosen" : "");
    std::fflush(stdout);
}

void Report::add_row(const std::string& name, const Outcome& outcome) {
    std::printf("%-32s", name.c_str());
    for (const std::string& contender : contenders_) {
        const auto found = outcome.seconds.find(contender);
        std::printf("%10s",
                    found == outcome.seconds.end() ? "dropped" : duration_text(found->second).c_str());
    }
    if (const auto found = outcome.seconds.find(unforced); found != outcome.seconds.end()) {
        shares_.push_back({interface_, name, outcome.oracle_seconds() / found->second});
        std::printf("  %5.2f  %s", shares_.back().of_oracle, chosen_text(outcome).c_str());
    }
    for (const auto& [variant, calls] : outcome.chosen) {
        if (2 * static_cast<double>(calls) > total_calls(outcome)) {
            chosen_by_target_[target_of(variant)].insert(variant);
        }
    }
    std::puts("");
    std::fflush(stdout);
}

void Report::print_summary() const {
    if (shares_.empty()) {
        return;
    }
    std::puts("\nShare of the oracle (the fastest forced variant's time over Tutti's), as a geometric mean");
    for (const std::string group : {"gemm", "spmv", "all"}) {
        double log_sum = 0;
        double capped_log_sum = 0;  // so that lucky noise in one case cannot hide a loss in another
        int count = 0;
        for (const Share& share : shares_) {
            if (group == "all" || group == share.interface) {
                log_sum += std::log(share.of_oracle);
                capped_log_sum += std::log(std::min(share.of_oracle, 1.0));
                ++count;
            }
        }
        if (count > 0) {
            std::printf("  %-11s %.3f over %d cases (%.3f with no case counted above 1)\n", group.c_str(),
                        std::exp(log_sum / count), count, std::exp(capped_log_sum / count));
        }
    }
    const Share& worst = *std::ranges::min_element(shares_, {}, &Share::of_oracle);
    std::printf("  %-11s %.3f for %s %s\n", "worst case", worst.of_oracle, worst.interface.c_str(),
                worst.name.c_str());

    std::puts("Chosen for most of some case's calls");
    for (const char* target : {"sequential", "threaded", "CUDA", "OpenCL"}) {
        std::printf("  %-11s", target);
        const auto found = chosen_by_target_.find(target);
        for (const std::string& variant :
             found == chosen_by_target_.end() ? std::set<std::string>{"none"} : found->second) {
            std::printf(" %s", variant.c_str());
        }
        std::puts("");
    }
}
