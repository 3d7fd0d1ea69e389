#include "select/choice.hpp"

#include <algorithm>
#include <tuple>

namespace tutti::runtime {
namespace {

/// Below this, waking a team of threads rarely pays.
constexpr std::size_t threaded_from_bytes = std::size_t{256} << 10U;

constexpr Seconds long_for_one_core = millisecond;

/// Holding calls back costs each of them some 2 µs, and may be in vain. A smaller gain is left to regret.
constexpr Seconds least_gain_to_hold_for = 4 * microsecond;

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
            return item.residency != nullptr ? item.read && item.must_move(offer.space) : !on_host;
        });
        const auto may_beat_it = [&](const Offer& team) {
            return team.threads > 1 &&
                   (!offer.run.known() ||
                    team.run.at_best() < std::max(long_for_one_core, 4 * offer.run.seconds));
        };
        const bool misfit =
            on_host &&
            (offer.threads > 1 ? !wants_threads : wants_threads && std::ranges::any_of(offers, may_beat_it));
        const bool may_be_hopeless = misfit && wants_threads && offer.run.vague();
        return std::tuple(may_be_hopeless, offer.run.at_best() > to_beat, moves, !on_host, misfit,
                          offer.run.seconds);
    };
    return static_cast<std::size_t>(std::ranges::min_element(offers, {}, rank) - offers.begin());
}

/// By the roofline. Nothing if an offer lacks a guess, or has samples that are far away: those say more of
/// how variants compare than a guess does.
std::optional<std::size_t> by_the_guesses(std::span<const Offer> offers) {
    constexpr double risk_of_a_guess = 1.5;
    // An interface may understate its work, and then does so for all its variants.
    double slowness = 1;
    for (const Offer& offer : offers) {
        const Estimate& run = offer.run;
        if (run.guess == 0 || (run.vague() && run.known() && !run.cold)) {
            return std::nullopt;
        }
        slowness = std::max(slowness, run.at_best() / run.guess);
    }
    const auto best = std::ranges::min_element(offers, {}, [&](const Offer& offer) {
        const Estimate& run = offer.run;
        return run.vague() ? risk_of_a_guess *
                                 (offer.total() - run.seconds + std::min(slowness * run.guess, run.at_most()))
                           : offer.total();
    });
    return static_cast<std::size_t>(best - offers.begin());
}

/// An interface may overstate its work, as one does that looks up a few elements of a large table. A variant
/// that has far beaten its guess shows that, and not by how much.
void drop_refuted_guesses(std::span<Offer> offers) {
    constexpr double refuting_factor = 4;
    const auto refutes = [&](const Offer& offer) {
        return !offer.run.vague() && refuting_factor * offer.run.seconds < offer.run.guess;
    };
    for (Offer& offer : std::ranges::any_of(offers, refutes) ? offers : offers.first(0)) {
        offer.run.seconds = offer.run.known() ? offer.run.seconds : 0;
        offer.run.guess = offer.run.least_by_roofline = 0;
    }
}

std::size_t by_the_models(std::span<const Offer> offers, std::span<const Cargo> cargo) {
    const auto best = std::ranges::min_element(
        offers, {}, [](const Offer& offer) { return std::pair(!offer.run.known(), offer.total()); });
    if (!best->run.vague()) {
        return static_cast<std::size_t>(best - offers.begin());
    }
    if (const std::optional<std::size_t> guessed = by_the_guesses(offers)) {
        return *guessed;
    }
    const Seconds worst_case = best->total() * best->run.doubt;
    // A sure thing within reach of the vague favourite beats guessing, unless it takes the data away.
    const auto sure = std::ranges::min_element(
        offers, {}, [](const Offer& offer) { return std::pair(offer.run.vague(), offer.total()); });
    if (!sure->run.vague() && sure->total() <= worst_case &&
        (sure->space == best->space || sure->setup <= best->setup)) {
        return static_cast<std::size_t>(sure - offers.begin());
    }
    return safest(offers, cargo, worst_case);
}

/// However little is known of a team, a long call is safer with it than on one core.
std::size_t likeliest(std::span<const Offer> offers, std::span<const Cargo> cargo) {
    const std::size_t index = by_the_models(offers, cargo);
    const Offer& best = offers[index];
    if (best.space != host_space || best.threads > 1 || best.run.vague() ||
        best.run.seconds < long_for_one_core) {
        return index;
    }
    const auto team = std::ranges::find_if(offers, [&](const Offer& offer) {
        return offer.threads > 1 && offer.run.vague() && offer.wait + offer.run.at_best() < best.total();
    });
    return team != offers.end() ? by_the_guesses(offers).value_or(team - offers.begin()) : index;
}

}  // namespace

Choice choose(std::span<Offer> offers, std::span<const Cargo> cargo, std::span<Link> links,
              const Exploration* exploration) {
    const bool all_on_host = std::ranges::none_of(cargo, [](const Cargo& item) {
        return item.residency != nullptr && (item.residency->last_used_on_device() ||
                                             item.must_move(host_space) || item.is_bound_for_device);
    });
    for (Offer& offer : offers) {
        if (offer.space != host_space || !all_on_host || offer.setup > 0 || offer.waking > 0) {
            add_copies(offer, cargo, links);
        }
    }
    drop_refuted_guesses(offers);
    Choice choice;
    choice.offer = offers.size() == 1 ? 0 : likeliest(offers, cargo);
    const Offer& best = offers[choice.offer];
    choice.best_total = best.total();
    if (offers.size() == 1 || best.run.vague()) {
        return choice;
    }
    if (const auto experiment = exploration != nullptr ? exploration->propose(offers, best) : std::nullopt) {
        choice.offer = experiment->offer;
        choice.exploring = true;
        choice.price = experiment->price;
    } else if (const Offer* rival = best_rival(offers, best)) {
        choice.wants_lookahead =
            (rival->space != best.space || rival->waking > best.waking) &&
            best.steady() - rival->steady() > std::max(0.1 * best.steady(), least_gain_to_hold_for);
    }
    return choice;
}

void settle(const Choice& choice, std::span<const Offer> offers, std::span<const Cargo> cargo,
            std::span<Link> links) {
    const Offer& chosen = offers[choice.offer];
    if (choice.exploring) {
        book_experiment(chosen, cargo);
    } else {
        book_call(chosen, offers, cargo, links);
    }
}

}  // namespace tutti::runtime
