#include "contest.hpp"

#include <random>
#include <span>
#include <stdexcept>
#include <thread>

#include "../common/timing.hpp"

namespace {

constexpr int warm_up_calls = 12;
constexpr int crossings_to_pin = 3;
constexpr std::size_t finalists = 3;
constexpr int fewest_rounds = 5;
constexpr int most_rounds = 31;
/// On more work than this, a sequential variant cannot beat the team, and may take minutes.
constexpr double most_core_seconds = 0.15;

bool runs_on_device(const std::string& variant) {
    return short_name(variant).starts_with("cu") || short_name(variant) == "opencl";
}

struct Contender {
    Job* job;
    Way way;
    std::vector<double> samples = {};
    bool is_playing = true;

    Timed timed() const { return {way, median(samples)}; }
};

Timed time_first_choice(Job& job, double turn_seconds) {
    // Short calls get more, since they take longer to repay a move.
    double spent = 0;
    for (int call = 0; call < warm_up_calls || spent < 10 * turn_seconds; ++call) {
        spent += time_call(job, {});
    }
    const double seconds = time_turn(job, {}, turn_seconds, 5, HUGE_VAL);
    return {observe_choice(job), seconds};
}

Singles time_singles(Job& job, const std::string& interface, double turn_seconds) {
    const auto time = [&](const std::string& variant) {
        return Single{variant, time_turn(job, alone(variant), turn_seconds, 3, 0.05)};
    };
    const std::string team = interface + "_openmp";
    const unsigned cores = std::thread::hardware_concurrency();
    Singles singles = {{time(team)}, {}};
    for (const std::string& variant : tutti::variants(interface)) {
        if (runs_on_device(variant)) {
            for (int crossing = 0; singles.device.empty() && crossing < crossings_to_pin; ++crossing) {
                time_call(job, alone(variant));
            }
            singles.device.push_back(time(variant));
        } else if (variant != team && singles.host[0].seconds * cores < most_core_seconds) {
            singles.host.push_back(time(variant));
        }
    }
    std::ranges::sort(singles.host, {}, &Single::seconds);
    std::ranges::sort(singles.device, {}, &Single::seconds);
    return singles;
}

/// Every contender's whole result against the first one's. Each call starts from a spoilt result.
void compare_results(const std::vector<Contender>& contenders, double tolerance) {
    std::vector<double> expected;
    double scale = 0;
    for (const Contender& contender : contenders) {
        if (&contender == &contenders.front() || contender.job != contenders.front().job) {
            contender.job->take_result();
        }
        time_call(*contender.job, contender.way);
        std::vector<double> found = contender.job->take_result();
        const auto is_close = [&](double a, double b) { return std::abs(a - b) <= tolerance * scale; };
        if (expected.empty()) {
            expected = std::move(found);
            scale =
                std::abs(std::ranges::max(expected, {}, [](double element) { return std::abs(element); }));
        } else if (!std::ranges::equal(expected, found, is_close)) {
            throw std::runtime_error(
                "the result of " +
                (contender.way.parts.empty() ? "Tutti's choice" : describe(contender.way)) +
                " differs from that of " + describe(contenders.front().way));
        }
    }
}

int play_rounds(std::vector<Contender>& contenders, double seconds, double turn_seconds) {
    std::vector<Contender*> order(contenders.size());
    std::ranges::transform(contenders, order.begin(), [](Contender& contender) { return &contender; });
    std::minstd_rand random;
    int rounds = 0;
    for (double spent = 0; rounds < fewest_rounds || (spent < seconds && rounds < most_rounds); ++rounds) {
        std::ranges::shuffle(order, random);
        for (Contender* one : order) {
            if (one->is_playing) {
                spent += seconds_of(
                    [&] { one->samples.push_back(time_turn(*one->job, one->way, turn_seconds, 1, 0)); });
            }
        }
        // No noise could close such a gap, and the time is better spent on the close contests.
        const double best =
            std::ranges::min(order, {}, [](const Contender* one) { return one->timed().seconds; })
                ->timed()
                .seconds;
        for (Contender& one : contenders) {
            one.is_playing =
                one.way.parts.empty() || std::ranges::min(one.samples) < std::max(3 * best, 0.02);
        }
    }
    return rounds;
}

}  // namespace

bool has_device_variant(const std::string& interface) {
    return std::ranges::any_of(tutti::variants(interface), runs_on_device);
}

Outcome hold_contest(const Workload& workload, const std::string& interface, double seconds) {
    const double turn_seconds = seconds / 500;
    Job* const forced = workload.job.get();
    Outcome outcome;
    outcome.first = time_first_choice(*workload.undisturbed_job, turn_seconds);
    const Singles singles = time_singles(*forced, interface, turn_seconds);
    outcome.sweep = sweep_cuts(workload, singles, seconds / 2);

    // The others' containers have been pinned by now, at no cost to them.
    for (int call = 0; call < crossings_to_pin + warm_up_calls; ++call) {
        time_call(*workload.undisturbed_job,
                  call < crossings_to_pin ? alone(singles.device[0].variant) : Way());
    }
    std::vector<Contender> contenders = {{forced, alone(singles.host[0].variant)},
                                         {forced, alone(singles.device[0].variant)},
                                         {workload.undisturbed_job.get(), {}}};
    const std::size_t first_cut = contenders.size();
    for (const Cut& cut : ranked(outcome.sweep)) {
        const bool is_unsplit = cut.split().parts.size() == 1 && cut.order == tutti::Order::as_given;
        if (!is_unsplit && contenders.size() < first_cut + finalists) {
            contenders.push_back({forced, cut.split()});
        }
    }
    outcome.rounds = play_rounds(contenders, seconds / 3, turn_seconds);
    outcome.host = contenders[0].timed();
    outcome.device = contenders[1].timed();
    outcome.tutti = {observe_choice(*workload.undisturbed_job), contenders[2].timed().seconds};
    outcome.best_cut =
        std::ranges::min(std::span(contenders).subspan(first_cut), {}, [](const Contender& one) {
            return one.timed().seconds;
        }).timed();
    compare_results(contenders, workload.tolerance);
    return outcome;
}
