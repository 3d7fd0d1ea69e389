#include "contest.hpp"

#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>

#include "../common/timing.hpp"

namespace {

constexpr int most_rounds = 201;
/// A run that is this long, and this many times behind, would gain nothing by being repeated.
constexpr double long_seconds = 0.3;
constexpr double hopeless_lag = 3;
/// After the first rounds, the time goes to the contenders that are closer than this.
constexpr double clear_lag = 1.7;

/// Adaptive steps magnify the differences in rounding.
bool is_close(double value, double expected) {
    return std::abs(value - expected) <= 1e-6 * std::max(1.0, std::abs(expected));
}

void check_results(const Job& job, Case& one, Run& run, const Contender& contender) {
    const std::vector<double> samples = run.sample_results();
    if (one.expected.empty()) {
        one.expected = samples;
    }
    if (one.results_agree && !std::ranges::equal(samples, one.expected, is_close)) {
        one.results_agree = false;
        std::fprintf(stderr, "peers: error: %s: the results of %s differ from the first run's\n",
                     name_of(job, one).c_str(), contender.name.c_str());
    }
}

/// The first run only warms up, unless it is the only one.
Timing median_run(std::vector<Timing> runs) {
    if (runs.size() > 1) {
        runs.erase(runs.begin());
    }
    std::ranges::sort(runs, {}, &Timing::seconds);
    return runs[(runs.size() - 1) / 2];
}

}  // namespace

std::vector<Timing> hold_contest(const Job& job, Case& one, Run& run,
                                 const std::vector<Contender>& contenders, const Patience& patience) {
    std::vector<std::vector<Timing>> runs(contenders.size());
    std::vector<std::size_t> turns(contenders.size());
    std::iota(turns.begin(), turns.end(), 0);
    std::mt19937 random(1);
    double best = patience.time_to_beat;
    double spent = 0;
    for (int round = 0; round <= patience.least_rounds || (round <= most_rounds && spent < patience.seconds);
         ++round) {
        std::ranges::shuffle(turns, random);
        for (const std::size_t turn : turns) {
            spent += seconds_of([&] {
                run.reset(one.start);
                runs[turn].push_back(contenders[turn].time());
                check_results(job, one, run, contenders[turn]);
            });
            // The baselines are never cut short for trailing Tutti, only for trailing each other.
            if (!contenders[turn].is_always_repeated) {
                best = std::min(best, runs[turn].back().seconds);
            }
        }
        std::erase_if(turns, [&](std::size_t turn) {
            const double least = std::ranges::min(runs[turn], {}, &Timing::seconds).seconds;
            // A first run may have loaded a library, which takes up to a second or so.
            const double long_run = round == 0 ? 5 * long_seconds : long_seconds;
            const bool is_hopeless = least > long_run && least > hopeless_lag * best;
            return !contenders[turn].is_always_repeated &&
                   (is_hopeless || (round >= patience.least_rounds && least > clear_lag * best));
        });
    }
    std::vector<Timing> medians(runs.size());
    std::ranges::transform(runs, medians.begin(), median_run);
    return medians;
}
