#include "contest.hpp"

#include <numeric>
#include <random>
#include <ranges>
#include <stdexcept>

#include "../common/timing.hpp"

namespace {

constexpr double batch_seconds = 5e-4;  // beside which reading the clock is nothing
constexpr int most_calls_in_a_batch = 10000;
constexpr std::size_t fewest_rounds = 3;
constexpr std::size_t rounds_to_judge_steadiness = 15;
constexpr double steady_error = 0.01;

struct Contender {
    std::string name;
    double latest = 0;
    std::vector<double> samples = {};

    void take_turn(Run& run) {
        const int calls =
            static_cast<int>(std::clamp<double>(batch_seconds / latest, 1, most_calls_in_a_batch));
        // What ran just before has left caches and threads to suit itself.
        if (latest < 10 * batch_seconds) {
            run.seconds(name, 2);
        }
        samples.push_back(latest = run.seconds(name, calls));
    }

    double seconds() const { return samples.empty() ? latest : median(samples); }
};

bool agree(const std::vector<double>& expected, const std::vector<double>& found) {
    double scale = 0;
    for (const double element : expected) {
        scale = std::max(scale, std::abs(element));
    }
    return std::ranges::equal(expected, found,
                              [=](double a, double b) { return std::abs(a - b) <= 1e-9 * scale; });
}

void run_once_each(Run& run, std::vector<Contender>& contenders, bool compares) {
    std::vector<double> expected;
    for (Contender& contender : contenders) {
        run.spoil_result();
        contender.latest = run.seconds(contender.name);
        expected = expected.empty() ? run.sample_of_result() : expected;
        if (compares && !agree(expected, run.sample_of_result())) {
            throw std::runtime_error(run.problem().name + ": " + contender.name + " and " +
                                     contenders.front().name + " give different results");
        }
    }
}

/// Round by round, so that a slow spell of the machine touches both alike.
std::vector<double> shares_of(const Contender& oracle, const Contender& tutti) {
    std::vector<double> shares(oracle.samples.size());
    std::ranges::transform(oracle.samples, tutti.samples, shares.begin(), std::divides());
    return shares.empty() ? std::vector{oracle.latest / tutti.seconds()} : shares;
}

/// The standard error of a median is about the range of the middle half over the root of the count.
bool is_steady(std::vector<double> shares) {
    std::ranges::sort(shares);
    const std::size_t count = shares.size();
    return count >= rounds_to_judge_steadiness &&
           shares[count * 3 / 4] - shares[count / 4] < steady_error * std::sqrt(count) * shares[count / 2];
}

}  // namespace

// A fixed cost puts a variant far behind on small problems too, so only long runs count. A device's variant
// is never dropped, since its lag depends on the shape.
void Field::note(const std::map<std::string, double>& seconds) {
    const double best = std::ranges::min(seconds | std::views::values);
    std::erase_if(variants_, [&](const std::string& variant) {
        const double time = seconds.at(variant);
        int& defeats = defeats_[variant];
        defeats = time > 1e-3 && time > 3 * best ? defeats + 1 : 0;
        return runs_on_host(variant) && defeats >= 3 && time > 5e-3;
    });
}

Outcome hold_contest(Run& run, const std::vector<std::string>& variants, bool compares, double most_seconds) {
    std::vector<Contender> contenders;
    contenders.reserve(variants.size() + 1);
    for (const std::string& name : variants) {
        contenders.push_back({name});
    }
    const Contender& tutti = contenders.emplace_back(unforced);
    const auto oracle = [&]() -> const Contender& {
        return *std::ranges::min_element(std::span(contenders).first(variants.size()), {},
                                         &Contender::seconds);
    };
    run_once_each(run, contenders, compares);

    std::vector<Contender*> playing(contenders.size());
    std::iota(playing.begin(), playing.end(), contenders.data());
    std::minstd_rand random;
    for (double spent = 0; tutti.samples.size() < fewest_rounds ||
                           (spent < most_seconds && !is_steady(shares_of(oracle(), tutti)));) {
        // No noise could close such a gap. A first run may have paid for loading, so it must lag further.
        std::erase_if(playing, [&, best = oracle().seconds()](const Contender* one) {
            const double fastest = one->samples.empty() ? one->latest : std::ranges::min(one->samples);
            const bool is_sure =
                one->samples.size() >= fewest_rounds || (!one->samples.empty() && fastest > 0.02);
            return one != &tutti && (is_sure ? fastest > 1.5 * best
                                             : runs_on_host(one->name) && fastest > std::max(0.1, 4 * best));
        });
        std::ranges::shuffle(playing, random);
        spent +=
            seconds_of([&] { std::ranges::for_each(playing, [&](Contender* one) { one->take_turn(run); }); });
    }

    Outcome outcome = {{}, oracle().name, "", median(shares_of(oracle(), tutti))};
    for (const Contender& contender : contenders) {
        outcome.seconds[contender.name] = contender.seconds();
    }
    tutti::reset_stats();
    run.seconds(unforced);
    outcome.chosen = chosen_variant(run.problem().kernel);
    return outcome;
}
