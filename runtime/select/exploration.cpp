#include "select/exploration.hpp"

#include <algorithm>

namespace tutti::runtime {
namespace {

constexpr Seconds grant = 2 * millisecond;
constexpr double share_of_work = 0.05;
/// Retrying never ends, so once a loser is past any warming up it gets far less.
constexpr double share_for_proven_losers = 0.003;
/// Even a rival that takes no time disturbs the caches. One that wakes threads leaves them spinning too.
constexpr Seconds least_price_of_retry = 20 * microsecond;
constexpr Seconds least_price_of_waking = 500 * microsecond;

/// A variant this far behind is never run for this long, however much allowance has built up. On an input
/// that is no work for the favourite, a long run is more likely a slow start, and may be longer.
constexpr double hopeless_lag = 3;
constexpr Seconds longest_hopeless_run = 0.25;
constexpr Seconds no_work = 20 * millisecond;
constexpr Seconds longest_slow_start = 5;

/// A cautious guess at how many cores a device is worth.
constexpr double cores_per_device = 64;

/// What a run of `offer` should be budgeted at, by its samples and its rivals.
Seconds presumed_by_models(const Offer& offer, const Offer& best, std::span<const Offer> offers) {
    const Seconds run = offer.run.seconds * std::min(offer.run.doubt, 2.0);
    if (!offer.run.vague()) {
        return run;
    }
    // What is slower already may well grow faster too.
    if (offer.run.has_lagged) {
        return offer.run.at_worst();
    }
    Seconds presumed = 2 * best.run.seconds;
    if (offer.space != host_space) {
        return std::max(offer.run.at_best(), offer.run.known() ? std::min(run, presumed) : presumed);
    }
    // A host variant is presumed to lag by as much as a known one has more hardware. Its own model may bound
    // that, but not below what a team takes: it may have yet to see a part of the work.
    Seconds with_a_team = 0;
    for (const Offer& other : offers) {
        const double hardware = other.space != host_space ? cores_per_device : other.threads;
        if (!other.run.vague() && hardware > offer.threads) {
            presumed = std::max(presumed, other.run.seconds * hardware / offer.threads);
            with_a_team = std::max(with_a_team, other.space == host_space ? other.run.seconds : 0);
        }
    }
    presumed = std::min(presumed, std::max(offer.run.at_worst(), with_a_team));
    return std::max(presumed, offer.run.cold ? run * offer.run.lasting_share : run);
}

/// A guess may be far too high, so it counts only where little is at stake: against a favourite that reaches
/// half of a roofline that is no lower.
Seconds presumed_run(const Offer& offer, const Offer& best, std::span<const Offer> offers) {
    const bool can_gain_little = offer.run.is_guessed() && best.run.seconds < 4 * offer.run.least_by_roofline;
    return std::max(presumed_by_models(offer, best, offers), can_gain_little ? offer.run.expected() : 0);
}

bool is_hopeless(Seconds run, const Offer& best) {
    return run > std::max(best.steady() < no_work ? longest_slow_start : longest_hopeless_run,
                          hopeless_lag * (best.steady() + best.shared_setup));
}

Seconds price_of_trying(const Offer& offer, Seconds run, const Offer& best) {
    return std::max(0.0, offer.wait + run + offer.overhead + offer.setup - best.total());
}

}  // namespace

Seconds Exploration::allowance(const Offer& best) const {
    return grant + share_of_work * work_ + 2 * best.total() - spent_;
}

/// The offer with the best chance of beating the favourite.
std::optional<Experiment> Exploration::resolve_doubt(std::span<const Offer> offers, const Offer& best) const {
    constexpr double clear_gain = 0.97;
    std::optional<Experiment> pick;
    double least_rank = std::numeric_limits<double>::infinity();
    for (const Offer& offer : offers) {
        if (&offer == &best || offer.run.settled) {
            continue;
        }
        const Seconds hope = offer.overhead - offer.doubtful_overhead + offer.run.at_best();
        // It may win this call, or a run of calls. An offer that is known to win those but for its set-up is
        // a matter of regret, not of doubt.
        double ratio = (hope + offer.shared_setup) / (best.steady() + best.shared_setup);
        if (offer.run.vague() || offer.steady() > clear_gain * best.steady()) {
            ratio = std::min(ratio, hope / best.steady());
        }
        const double rank =
            offer.run.is_guessed() ? (offer.overhead + offer.run.expected()) / best.steady() : ratio;
        if (!(ratio < clear_gain) || !(rank < least_rank) || (offer.wait > best.wait && !offer.run.vague())) {
            continue;
        }
        const Seconds run = presumed_run(offer, best, offers);
        const Seconds price = price_of_trying(offer, run, best);
        if (price <= std::max(allowance(best), 0.0) && !is_hopeless(run, best)) {
            pick = {static_cast<std::size_t>(&offer - offers.data()), price};
            least_rank = rank;
        }
    }
    return pick;
}

/// Each loser saves up its own share of the work, so it is retried where that is cheap.
std::optional<Experiment> Exploration::retry_loser(std::span<const Offer> offers, const Offer& best) const {
    for (const Offer& offer : offers) {
        const Seconds to_beat = best.steady() + std::max(0.0, best.shared_setup - offer.shared_setup);
        // The roofline may be wrong about a variant that it has ruled out: its algorithm may do less work.
        const bool is_untried = !offer.run.known();
        if (&offer == &best || (is_untried && offer.run.least_by_roofline == 0) ||
            offer.overhead + std::max(offer.run.seconds, offer.run.at_best()) <= to_beat ||
            offer.overhead >= to_beat) {
            continue;
        }
        const Seconds since =
            work_ - (offer.candidate < work_at_last_try_.size() ? work_at_last_try_[offer.candidate] : 0);
        const Seconds savings = since *
                                (offer.run.proven || is_untried ? share_for_proven_losers : share_of_work) /
                                static_cast<double>(offers.size() - 1);
        const Seconds run = presumed_run(offer, best, offers);
        const bool wakes = (offer.space != best.space && best.setup == 0) || offer.threads > best.threads;
        // Data that moves for a loser must come back, and regret has to build up before it does.
        const Seconds price = std::max(price_of_trying(offer, run, best) + 2 * offer.setup,
                                       wakes ? least_price_of_waking : least_price_of_retry);
        if (price <= std::min(savings, allowance(best)) && !is_hopeless(run, best)) {
            return Experiment{static_cast<std::size_t>(&offer - offers.data()), price};
        }
    }
    return std::nullopt;
}

std::optional<Experiment> Exploration::propose(std::span<const Offer> offers, const Offer& best) const {
    const std::optional<Experiment> doubtful = resolve_doubt(offers, best);
    return doubtful ? doubtful : retry_loser(offers, best);
}

void Exploration::begin(std::size_t candidate, Seconds price) {
    work_at_last_try_.resize(std::max(work_at_last_try_.size(), candidate + 1));
    work_at_last_try_[candidate] = work_;
    spent_ += price;
}

}  // namespace tutti::runtime
