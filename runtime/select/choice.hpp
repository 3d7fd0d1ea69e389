// Predictions and the machine's state to a decision.
//
// A way to run a call has costs that recur on every call, and set-up costs that later calls would share:
// moving a container, or a variant's `prepare`. Set-up is spread over the calls known to be coming, less
// what earlier calls have already lost for want of it. So data moves once a run of calls repays the move.
#pragma once

#include <span>

#include "select/exploration.hpp"
#include "select/link.hpp"

namespace tutti::runtime {

/// An operand, as far as choice is concerned.
struct Cargo {
    Residency* residency = nullptr;  ///< null for the caller's own memory, which goes home after each call
    std::size_t bytes = 0;
    bool read = false;
    bool written = false;
    bool pinned = false;
    std::uint32_t queued = 1;  ///< like calls that are waiting to use it, this one included
};

struct Choice {
    std::size_t offer = 0;
    bool exploring = false;
    Seconds best_total = 0;  ///< what the call would take without exploring
    Seconds price = 0;       ///< what exploring is expected to add to that
    /// A device that would be much better over a longer run of calls than is known of yet; else the host.
    SpaceId worth_a_lookahead = host_space;
};

/// `offers` is not empty; `links` is indexed by space. A null `exploration` forbids exploring.
Choice choose(std::span<Offer> offers, std::span<const Cargo> cargo, std::span<Link> links,
              const Exploration* exploration);

/// Books a choice that is carried out: where the operands will be, and what was lost by not moving them.
void settle(const Choice& choice, std::span<const Offer> offers, std::span<const Cargo> cargo);

}  // namespace tutti::runtime
