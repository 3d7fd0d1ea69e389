#include "contest.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <stdexcept>
#include <utility>

#include "tutti/runtime.h"

namespace {

constexpr double hopeless_lag = 10;
constexpr double batch_seconds = 2e-3;  // beside which reading the clock is nothing
constexpr int fewest_rounds = 3;
constexpr int most_rounds = 41;

struct Contender {
    std::string name;
    int repeats = 1;
    double latest_seconds = 0;
    std::vector<double> samples;

    void take_turn(const Run& run, std::vector<double>* result) {
        std::optional<tutti::OnlyVariant> only;
        if (name != unforced) {
            only.emplace(name);
        }
        tutti::reset_stats();
        latest_seconds = run(repeats, result);
        tutti::wait();
    }

    void fit_batch() { repeats = static_cast<int>(std::clamp(batch_seconds / latest_seconds, 1.0, 1e5)); }

    double median_seconds() {
        if (samples.empty()) {
            return latest_seconds;
        }
        std::ranges::sort(samples);
        return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
    }
};

bool agree(const std::vector<double>& expected, const std::vector<double>& found) {
    double scale = 0;
    for (const double element : expected) {
        scale = std::max(scale, std::abs(element));
    }
    return std::ranges::equal(expected, found,
                              [=](double a, double b) { return std::abs(a - b) <= 1e-9 * scale; });
}

/// Each contender runs once, which also gives the results to compare. A quick one runs a batch as well,
/// because its first run is too cold to say how many runs a batch needs.
void warm_up(const Case& problem, const Run& run, std::vector<Contender>& contenders) {
    std::vector<double> expected;
    std::vector<double> found;
    for (Contender& contender : contenders) {
        const bool is_first = &contender == &contenders.front();
        contender.take_turn(run, is_first ? &expected : &found);
        if (!is_first && !agree(expected, found)) {
            throw std::runtime_error(problem.name + ": " + contender.name + " and " +
                                     contenders.front().name + " give different results");
        }
        contender.fit_batch();
        if (contender.repeats > 1) {
            contender.take_turn(run, nullptr);
            contender.fit_batch();
        }
    }
}

}  // namespace

double Outcome::oracle_seconds() const {
    double best = std::numeric_limits<double>::infinity();
    for (const auto& [name, time] : seconds) {
        if (name != unforced) {
            best = std::min(best, time);
        }
    }
    return best;
}

Contest::Contest(std::vector<std::string> contenders, double case_seconds)
    : contenders_(std::move(contenders)), case_seconds_(case_seconds) {}

Outcome Contest::run(const Case& problem) {
    const Run run = problem.set_up();
    std::vector<Contender> contenders;
    contenders.reserve(contenders_.size());
    for (const std::string& name : contenders_) {
        contenders.emplace_back().name = name;
    }
    warm_up(problem, run, contenders);

    Outcome outcome;
    std::minstd_rand random;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(case_seconds_);
    for (int round = 0; round < most_rounds; ++round) {
        if (round >= fewest_rounds && std::chrono::steady_clock::now() > deadline) {
            break;
        }
        // What ran just before leaves caches and threads warm or cold, so nobody keeps a place.
        std::ranges::shuffle(contenders, random);
        const double best = std::ranges::min(contenders, {}, &Contender::latest_seconds).latest_seconds;
        for (Contender& contender : contenders) {
            // No noise could close such a gap, and repeating it would take most of the benchmark's time.
            if (contender.name != unforced && contender.latest_seconds > std::max(1.0, hopeless_lag * best)) {
                continue;
            }
            contender.take_turn(run, nullptr);
            contender.samples.push_back(contender.latest_seconds);
            if (contender.name == unforced) {
                for (const auto& [variant, calls] : tutti::stats().calls) {
                    outcome.chosen[variant] += calls;
                }
            }
        }
    }
    for (Contender& contender : contenders) {
        outcome.seconds[contender.name] = contender.median_seconds();
    }
    if (problem.is_rung) {
        drop_laggards(outcome);
    }
    return outcome;
}

// A variant with a fixed cost is far behind on small cases too, but it gains from one rung to the next.
// So only one that lags more than ever is dropped, and only once its time is too long to be a fixed cost.
void Contest::drop_laggards(const Outcome& outcome) {
    for (const auto& [name, seconds] : outcome.seconds) {
        const double lag = seconds / outcome.oracle_seconds();
        double& worst_lag = worst_lags_.try_emplace(name, lag).first->second;
        if (name != unforced && lag >= hopeless_lag && lag > worst_lag && seconds > 0.01) {
            std::erase(contenders_, name);
        }
        worst_lag = std::max(worst_lag, lag);
    }
}
