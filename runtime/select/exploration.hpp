// When to run a variant other than the favourite, for what that teaches. There are two reasons: its model
// leaves it a chance of winning, or it lost long enough ago to have changed since.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "select/offer.hpp"

namespace tutti::runtime {

struct Experiment {
    std::size_t offer = 0;
    Seconds price = 0;  ///< what it is expected to add to the run
};

/// One interface's accounts, which bound what experiments may add to a run.
class Exploration {
public:
    std::optional<Experiment> propose(std::span<const Offer> offers, const Offer& best) const;

    void worked(Seconds seconds) { work_ += seconds; }
    void begin(std::size_t candidate, Seconds price);
    /// What an experiment has cost beyond its price; negative if it was cheaper.
    void correct(Seconds seconds) { spent_ += seconds; }

private:
    Seconds allowance(const Offer& best) const;
    std::optional<Experiment> resolve_doubt(std::span<const Offer> offers, const Offer& best) const;
    std::optional<Experiment> retry_loser(std::span<const Offer> offers, const Offer& best) const;

    Seconds work_ = 0;
    Seconds spent_ = 0;
    std::vector<Seconds> work_at_last_try_;  ///< by candidate
};

}  // namespace tutti::runtime
