// What it costs to run a call where its data is not, and how regret eases that.
//
// A way to run a call has costs that recur on every call, and set-up costs that later calls would share:
// moving a container, starting threads, or a variant's `prepare`. Set-up is spread over the calls known to be
// coming, less what earlier calls have already lost for want of it. So data moves once a run of calls repays
// the move.
#pragma once

#include <optional>
#include <span>

#include "select/link.hpp"
#include "select/offer.hpp"

namespace tutti::runtime {

/// An operand, as far as choice is concerned.
struct Cargo {
    Residency* residency = nullptr;  ///< null for the caller's own memory, which goes home after each call
    std::size_t bytes = 0;
    bool read = false;
    bool written = false;
    bool pinned = false;
    std::uint32_t queued = 1;          ///< calls that are waiting or expected to use it, this one included
    std::uint64_t earlier_calls = 0;   ///< on its like, in regions that have ended
    bool is_on_tray = false;           ///< if its caller launches the call, which the offer's overhead covers
    bool is_bound_for_device = false;  ///< this is its first use, and the next are expected on a device

    /// Whether running in `space` would change where a container's current value lies.
    bool must_move(SpaceId space) const { return residency != nullptr && !residency->is_in(space); }
};

/// Of one copy, through the host if need be. `links` is indexed by space.
Seconds time_to_copy(const Cargo& item, SpaceId from, SpaceId to, std::span<Link> links);

/// The account that these operands carry.
Regret latest_regret(std::span<const Cargo> cargo);

/// Adds to the offer's overhead and set-up, and fills in its share of the set-up.
void add_copies(Offer& offer, std::span<const Cargo> cargo, std::span<Link> links);

/// The known offer in another state of set-up that would be fastest once set up; or null.
const Offer* best_rival(std::span<const Offer> offers, const Offer& chosen,
                        std::optional<SpaceId> only_in = {});

/// Books a call that runs as `chosen`: where its operands will be, and what it loses beside the other offers.
void book_call(const Offer& chosen, std::span<const Offer> offers, std::span<const Cargo> cargo,
               std::span<Link> links);

/// As book_call(), for a call that says nothing of where its data had better be.
void book_experiment(const Offer& chosen, std::span<const Cargo> cargo);

}  // namespace tutti::runtime
