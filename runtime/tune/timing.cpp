// Times an interface's variants on one call. The samples reach the models the way that all samples do.
#include <fmt/format.h>

#include "call/lifecycle.hpp"
#include "call/submission.hpp"
#include "tune/inspection.hpp"
#include "tune/method.hpp"

namespace tutti::runtime {
namespace {

/// A variant this far behind has lost, and its curve can be extended instead of measured.
constexpr double hopeless = 2;
constexpr Seconds always_affordable = 100 * microsecond;
constexpr double widest_margin = 2;
constexpr double close_contest = 2.5;
constexpr int runs_kept_of_a_review = 2;

/// Few samples cannot tell a loser's fixed cost from a slow rate, and once it might win, trying it would seem
/// to take too long. So this share of the time may go to following such curves.
constexpr double share_for_vague_losers = 0.2;

/// Promises are checked on a variant's first call, which also warms it up, and on a few more that are small.
constexpr int inspections_per_variant = 8;
constexpr double most_inspected_bytes = 1 << 22;

/// A shorter run is repeated until it takes this long, or reading the clock would be much of its time.
constexpr Seconds shortest_timed = 3 * microsecond;

/// The median of three outvotes a spike; a long run has none that matters.
int runs_for(Seconds time) {
    if (time < 200 * microsecond) {
        return 8;
    }
    if (time < 2 * millisecond) {
        return 6;
    }
    if (time < 30 * millisecond) {
        return 3;
    }
    return time < 200 * millisecond ? 2 : 1;
}

Seconds time_of(const Contender& one) {
    return one.measured.value_or(one.predicted.known() ? one.predicted.seconds : endless);
}

/// Whether it loses by far both with its data in place and from the caller's own memory.
bool has_lost(const Contender& one, std::span<const Contender> field) {
    const Seconds at_best = one.predicted.at_best();
    return at_best > always_affordable && std::ranges::any_of(field, [&](const Contender& other) {
               const Seconds copies = other.space == one.space ? 0 : other.round_trip + one.round_trip;
               return other.measured && at_best > hopeless * (*other.measured + copies);
           });
}

/// Whether it is close to a rival: with its data in place or from the caller's own memory.
bool is_in_the_running(const Contender& one, std::span<const Contender> field) {
    const auto are_close = [](Seconds first, Seconds second) {
        return first < close_contest * second && second < close_contest * first;
    };
    return std::ranges::any_of(field, [&](const Contender& other) {
        return &other != &one &&
               (are_close(time_of(one), time_of(other)) ||
                are_close(time_of(one) + one.round_trip, time_of(other) + other.round_trip));
    });
}

/// With no prediction, a host variant is presumed to lag by the threads that it lacks.
Seconds expected_time(const Contender& one, std::span<const Contender> field) {
    Seconds expected = one.predicted.cold ? 0 : one.predicted.seconds;
    for (const Contender& other : one.predicted.vague() ? field : field.first(0)) {
        if (other.measured && other.space == one.space) {
            expected = std::max(expected, *other.measured * other.threads / one.threads);
        }
    }
    return expected;
}

/// For telling a hang from a slow run.
Seconds at_most(const Contender& one, std::span<const Contender> field, const Limits& limits) {
    if (!one.predicted.vague()) {
        return one.predicted.seconds;
    }
    Seconds slowest_rival = 0;
    for (const Contender& other : field) {
        slowest_rival = std::max(slowest_rival, other.measured.value_or(0));
    }
    return std::max(expected_time(one, field),
                    slowest_rival > 0 ? greatest_lag * slowest_rival : limits.unknown);
}

double bytes_in(const Invocation& invocation) {
    double bytes = 0;
    for (const tutti_argument& one : std::span(invocation.arguments, invocation.interface.parameter_count)) {
        bytes += static_cast<double>(one.rows) * static_cast<double>(one.cols) *
                 static_cast<double>(one.element_bytes);
    }
    return bytes;
}

/// Adds to the finding who is fastest by `cost`, and by how much.
template <class Cost>
const Contender& hold_contest(std::span<const Contender> field, const Cost& cost, Finding& finding) {
    const Contender& winner = *std::ranges::min_element(field, {}, cost);
    for (const Contender& other : field) {
        if (&other != &winner && cost(other) < endless) {
            finding.margin = std::min(finding.margin, std::log(cost(other) / cost(winner)));
        }
    }
    finding.winners = mix(finding.winners.value_or(0), winner.candidate + 1);
    if (winner.measured && winner.predicted.known() && !winner.predicted.cold) {
        finding.surprise =
            std::max(finding.surprise, std::abs(std::log(*winner.measured / winner.predicted.seconds)));
    }
    return winner;
}

class Timing final : public Method {
public:
    explicit Timing(Examiner& examiner) : examiner_(examiner) {}

    Finding examine(const Specimen& specimen, const Limits& limits) override {
        std::vector<Contender> field = examiner_.contenders(specimen);
        // The likely winners first, so that their times can rule the others out.
        std::ranges::sort(field, {}, [](const Contender& one) {
            return std::tuple(one.predicted.seconds, one.space == host_space, -one.threads, one.candidate);
        });
        std::optional<StandIn> stand_in;
        start_up_ = 0;
        time_for_losers_ = time_for_losers_.value_or(share_for_vague_losers * (limits.deadline - now()));
        bool lacked_time = false;
        for (Contender& one : field) {
            const Seconds expected = expected_time(one, field);
            const bool is_loser = has_lost(one, field) && !one.has_failed_here;
            if (is_loser &&
                (!one.predicted.vague() || limits.is_review || 2 * expected > *time_for_losers_)) {
                continue;
            }
            if (expected > always_affordable && now() + expected + one.round_trip > limits.deadline) {
                lacked_time = lacked_time || !is_loser;
                continue;
            }
            const Seconds start = now();
            try_out(one, field, specimen, limits, stand_in);
            *time_for_losers_ -= is_loser ? now() - start : 0;
        }
        Finding finding = judge(field, !limits.is_review);
        finding.lacked_time = lacked_time;
        return finding;
    }

    std::string summary() const override {
        std::vector<std::string> wins;
        wins.reserve(wins_.size());
        for (const auto& [variant, count] : wins_) {
            wins.push_back(fmt::format("{} at {}", variant, count));
        }
        return fmt::format("fastest: {}", fmt::join(wins, ", "));
    }

private:
    void try_out(Contender& one, std::span<const Contender> field, const Specimen& specimen,
                 const Limits& limits, std::optional<StandIn>& stand_in) {
        if (!keeps_promises(one, specimen, at_most(one, field, limits))) {
            return;
        }
        if (limits.is_review ? !is_in_the_running(one, field) : one.predicted.settled) {
            one.measured = one.predicted.seconds;
            return;
        }
        StandIn& operands = stand_in ? *stand_in : stand_in.emplace(specimen);
        examiner_.attempt(one, at_most(one, field, limits) + one.round_trip,
                          [&] { one.measured = fastest_run(one, operands, limits); });
    }

    bool keeps_promises(Contender& one, const Specimen& specimen, Seconds expected) {
        int& inspections = inspections_[one.variant];
        const bool is_small =
            bytes_in(specimen.invocation) <= most_inspected_bytes && one.predicted.seconds < 10 * millisecond;
        if (inspections > 0 && !one.has_failed_here &&
            (!is_small || inspections >= inspections_per_variant)) {
            return true;
        }
        ++inspections;
        const Seconds start = now();
        const bool is_sound = inspect(examiner_, one, specimen, expected).has_value();
        start_up_ += now() - start;
        one.is_warm = true;
        return is_sound;
    }

    Seconds fastest_run(const Contender& one, StandIn& stand_in, const Limits& limits) const {
        {
            const Visit visit;
            monitor().cores.forget_resting_devices();
        }
        const bool may_repeat =
            one.space == host_space && one.threads == 1 &&
            std::ranges::count(std::span(examiner_.interface.parameters, examiner_.interface.parameter_count),
                               TUTTI_READWRITE, &tutti_parameter::access) == 0;
        // A time far above the prediction may be a stall, which more runs will outvote.
        const Seconds trusted = one.predicted.vague() ? endless : 4 * one.predicted.seconds;
        // A GPU library may load code at its first use of any new size, and one sample would not show that.
        const int fewest = one.space != host_space ? 2 : 1;
        Seconds fastest = endless;
        Seconds last_took = 0;
        const auto runs = [&] { return std::max(fewest, runs_for(std::min(fastest, trusted))); };
        for (int run = 0; run == 0 || (run < runs() && now() + last_took < limits.deadline); ++run) {
            const Seconds start = now();
            Seconds took = 0;
            Trial trial = {.candidate = one.candidate, .took = &took};
            // A review leaves room in the cell for the samples of other moments.
            trial.teaches = !limits.is_review || run + runs_kept_of_a_review >= runs();
            trial.repeats =
                may_repeat ? std::max(1, static_cast<int>(shortest_timed / std::max(fastest, 2e-8))) : 1;
            make_call(stand_in.invocation(), {trial});
            stand_in.restore();
            last_took = run == 0 ? took : now() - start;
            fastest = std::min(fastest, took);
        }
        return fastest;
    }

    /// There are three contests: on the caller's own memory, in a run of calls, and among the devices'
    /// variants.
    Finding judge(std::span<const Contender> field, bool counts) {
        Finding finding = {.winners = {}, .margin = widest_margin, .cost = start_up_};
        if (std::ranges::none_of(field, [](const Contender& one) { return one.measured.has_value(); })) {
            return finding;
        }
        hold_contest(field, [](const Contender& one) { return time_of(one) + one.round_trip; }, finding);
        hold_contest(
            field, [](const Contender& one) { return one.space != host_space ? time_of(one) : endless; },
            finding);
        const Contender& in_place = hold_contest(
            field, [](const Contender& one) { return std::max(time_of(one), one.dispatch); }, finding);
        if (counts) {
            ++wins_[in_place.variant->name];
        }
        return finding;
    }

    Examiner& examiner_;
    std::map<std::string, int> wins_;
    std::map<const tutti_variant*, int> inspections_;
    Seconds start_up_ = 0;
    std::optional<Seconds> time_for_losers_;
};

}  // namespace

std::unique_ptr<Method> make_timing(Examiner& examiner) {
    return std::make_unique<Timing>(examiner);
}

}  // namespace tutti::runtime
