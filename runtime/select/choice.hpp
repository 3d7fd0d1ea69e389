// Predictions and the machine's state to a decision.
#pragma once

#include <span>

#include "select/exploration.hpp"
#include "select/moving.hpp"

namespace tutti::runtime {

struct Choice {
    std::size_t offer = 0;
    bool exploring = false;
    Seconds best_total = 0;  ///< what the call would take without exploring
    Seconds price = 0;       ///< what exploring is expected to add to that
    /// Another offer would be much better over a longer run of calls than is known of yet.
    bool wants_lookahead = false;
};

/// `offers` is not empty; `links` is indexed by space. A null `exploration` forbids exploring.
Choice choose(std::span<Offer> offers, std::span<const Cargo> cargo, std::span<Link> links,
              const Exploration* exploration);

/// Books a choice that is carried out: where the operands will be, and what was lost by not moving them.
void settle(const Choice& choice, std::span<const Offer> offers, std::span<const Cargo> cargo,
            std::span<Link> links);

}  // namespace tutti::runtime
