#include "select/choice.hpp"

#include <algorithm>
#include <tuple>

namespace tutti::runtime {
namespace {

/// Below this, waking a team of threads rarely pays.
constexpr std::size_t threaded_from_bytes = std::size_t{256} << 10U;

/// A cautious guess at how many cores a device is worth.
constexpr double cores_per_device = 64;

/// Whether running in `space` would change where a container's current value lies.
bool must_move(const Cargo& item, SpaceId space) {
    return item.residency != nullptr && !item.residency->is_in(space);
}

/// Calls `visit(residency, share)` for the containers that carry the regret of not using `space`: those
/// that would move, by size, or all of them if only a `prepare` stands in the way.
template <class Visit>
void for_each_account(std::span<const Cargo> cargo, SpaceId space, Visit visit) {
    const bool any_moves =
        std::ranges::any_of(cargo, [&](const Cargo& item) { return must_move(item, space); });
    const auto counts = [&](const Cargo& item) {
        return any_moves ? must_move(item, space) : item.residency != nullptr;
    };
    double bytes = 0;
    for (const Cargo& item : cargo) {
        bytes += counts(item) ? static_cast<double>(item.bytes) : 0;
    }
    for (const Cargo& item : cargo) {
        if (counts(item)) {
            visit(*item.residency, static_cast<double>(item.bytes) / bytes);
        }
    }
}

Seconds time_to_bring(const Cargo& item, SpaceId space, std::span<Link> links) {
    const SpaceId source = item.residency != nullptr ? item.residency->source() : host_space;
    Seconds seconds = 0;
    if (source != host_space) {
        seconds += links[source].copy_time(Direction::download, item.pinned, item.bytes);
    }
    if (space != host_space) {
        seconds += links[space].copy_time(Direction::upload, item.pinned, item.bytes);
    }
    return seconds;
}

void add_copies(Offer& offer, std::span<const Cargo> cargo, std::span<Link> links) {
    const SpaceId space = offer.space;
    const Seconds prepare = offer.setup;
    Seconds share = 0;
    std::size_t largest = 0;
    double prepare_horizon = 1;
    for (const Cargo& item : cargo) {
        const bool returns = item.written && space != host_space;
        const Seconds way_back =
            returns ? links[space].copy_time(Direction::download, item.pinned, item.bytes) : 0;
        if (item.residency == nullptr) {
            offer.overhead += way_back + (item.read ? time_to_bring(item, space, links) : 0);
            continue;
        }
        const bool moves = must_move(item, space);
        Seconds once = moves && item.read ? time_to_bring(item, space, links) : 0;
        if (item.residency->is_read_back()) {
            offer.overhead += way_back;
        } else if (moves) {
            once += way_back;
        }
        const double horizon = item.residency->horizon(item.queued);
        offer.setup += once;
        share += once / horizon;
        if (item.bytes > largest) {
            largest = item.bytes;
            prepare_horizon = horizon;
        }
    }
    if (offer.setup > 0) {
        Seconds regret = 0;
        for_each_account(cargo, space,
                         [&](const Residency& account, double) { regret += account.regret(space); });
        offer.shared_setup = (share + prepare / prepare_horizon) * std::max(0.0, 1 - regret / offer.setup);
    }
}

/// The least that an offer's variant might take.
Seconds at_best(const Estimate& run) {
    return run.known() && !run.cold ? run.seconds / run.doubt : 0;
}

/// With nothing to go by: where the data is, with threads only if there is much of it.
std::size_t safest(std::span<const Offer> offers, std::span<const Cargo> cargo, Seconds to_beat) {
    std::size_t bytes = 0;
    for (const Cargo& item : cargo) {
        bytes += item.bytes;
    }
    const bool wants_threads = bytes >= threaded_from_bytes;
    const auto rank = [&](const Offer& offer) {
        const bool on_host = offer.space == host_space;
        const bool moves = std::ranges::any_of(cargo, [&](const Cargo& item) {
            return item.residency != nullptr ? item.read && must_move(item, offer.space) : !on_host;
        });
        const bool misfit = on_host && (offer.threads > 1) != wants_threads;
        return std::tuple(at_best(offer.run) > to_beat, moves, !on_host, misfit, offer.run.seconds);
    };
    return static_cast<std::size_t>(std::ranges::min_element(offers, {}, rank) - offers.begin());
}

std::size_t likeliest(std::span<const Offer> offers, std::span<const Cargo> cargo) {
    const auto best = std::ranges::min_element(
        offers, {}, [](const Offer& offer) { return std::pair(!offer.run.known(), offer.total()); });
    if (!best->run.vague()) {
        return static_cast<std::size_t>(best - offers.begin());
    }
    const Seconds worst_case = best->total() * best->run.doubt;
    // A sure thing within reach of the vague favourite beats guessing.
    const auto sure = std::ranges::min_element(
        offers, {}, [](const Offer& offer) { return std::pair(offer.run.vague(), offer.total()); });
    if (!sure->run.vague() && sure->total() <= worst_case) {
        return static_cast<std::size_t>(sure - offers.begin());
    }
    return safest(offers, cargo, worst_case);
}

/// What trying `offer` is likely to add to the call's time.
Seconds price_of_trying(const Offer& offer, const Offer& best) {
    Seconds run = offer.run.seconds * std::min(offer.run.doubt, 2.0);
    if (offer.run.vague()) {
        // A host variant is presumed to lag by as much as the favourite has more hardware.
        const double hardware = best.space != host_space ? cores_per_device : best.threads;
        const double lag = offer.space == host_space ? hardware / offer.threads : 1;
        const Seconds presumed = best.run.seconds * std::max(2.0, lag);
        run = offer.run.cold ? std::min(offer.run.seconds, presumed) : std::max(run, presumed);
    }
    return std::max(0.0, offer.wait + run + offer.overhead + offer.setup - best.total());
}

/// The doubtful offer with the best chance of beating the favourite, among those that the budget allows.
const Offer* worth_trying(std::span<const Offer> offers, const Offer& best, const ExplorationBudget& budget) {
    const Seconds clear_gain = 0.97 * best.steady();
    const Offer* pick = nullptr;
    Seconds to_beat = clear_gain;
    for (const Offer& offer : offers) {
        // An offer that is known to win but for its set-up is a matter of regret, not of doubt.
        const bool doubtful = !offer.run.settled && (offer.run.vague() || offer.steady() > clear_gain);
        const Seconds hope = offer.overhead + at_best(offer.run);
        if (&offer != &best && doubtful && hope < to_beat &&
            price_of_trying(offer, best) <= budget.allowance(best.total())) {
            pick = &offer;
            to_beat = hope;
        }
    }
    return pick;
}

/// The known offer in another state of set-up that would be fastest once set up.
const Offer* best_rival(std::span<const Offer> offers, const Offer& chosen) {
    const Offer* rival = nullptr;
    for (const Offer& offer : offers) {
        const bool needs_more =
            offer.setup > 0 && (offer.space != chosen.space || offer.setup > chosen.setup);
        if (needs_more && !offer.run.vague() && (rival == nullptr || offer.steady() < rival->steady())) {
            rival = &offer;
        }
    }
    return rival;
}

}  // namespace

Choice choose(std::span<Offer> offers, std::span<const Cargo> cargo, std::span<Link> links,
              const ExplorationBudget* budget) {
    const bool all_on_host =
        std::ranges::none_of(cargo, [](const Cargo& item) { return must_move(item, host_space); });
    for (Offer& offer : offers) {
        if (offer.space != host_space || !all_on_host || offer.setup > 0) {
            add_copies(offer, cargo, links);
        }
    }
    Choice choice;
    choice.offer = offers.size() == 1 ? 0 : likeliest(offers, cargo);
    const Offer& best = offers[choice.offer];
    choice.best_total = best.total();
    if (offers.size() == 1 || best.run.vague()) {
        return choice;
    }
    if (const Offer* trial = budget != nullptr ? worth_trying(offers, best, *budget) : nullptr) {
        choice.offer = static_cast<std::size_t>(trial - offers.data());
        choice.exploring = true;
        choice.price = price_of_trying(*trial, best);
        return choice;
    }
    const Offer* rival = best_rival(offers, best);
    choice.wants_lookahead =
        rival != nullptr && rival->space != best.space && rival->steady() < 0.9 * best.steady();
    return choice;
}

void settle(const Choice& choice, std::span<const Offer> offers, std::span<const Cargo> cargo) {
    const Offer& chosen = offers[choice.offer];
    if (chosen.setup > 0) {
        for_each_account(cargo, chosen.space, [](Residency& account, double) { account.clear_regret(); });
    } else if (const Offer* rival = best_rival(offers, chosen); rival != nullptr && !choice.exploring) {
        const Seconds lost = chosen.steady() - rival->steady();
        for_each_account(cargo, rival->space, [&](Residency& account, double share) {
            account.add_regret(rival->space, lost * share);
        });
    }
    for (const Cargo& item : cargo) {
        if (item.residency != nullptr) {
            item.residency->used_by_call(chosen.space, item.written);
        }
    }
}

}  // namespace tutti::runtime
