// Predictions and the machine's state to a decision.
//
// A way to run a call has costs that recur on every call, and set-up costs that later calls would share:
// moving a container, or a variant's `prepare`. Set-up is spread over the calls known to be coming, less
// what earlier calls have already lost for want of it. So data moves once a run of calls repays the move.
#pragma once

#include <span>

#include "perfmodel/estimate.hpp"
#include "select/link.hpp"
#include "select/residency.hpp"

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

/// One variant on one device.
struct Offer {
    std::size_t candidate = 0;
    SpaceId space = host_space;
    int threads = 1;
    Estimate run;
    Seconds wait = 0;      ///< until a worker and the operands are free
    Seconds overhead = 0;  ///< dispatch, and whatever else recurs; choose() adds recurring copies
    Seconds setup = 0;     ///< a `prepare` that later calls would share; choose() adds moves

    Seconds shared_setup = 0;  ///< this call's share, filled in by choose()

    bool suits_inline = false;  ///< it would gain nothing from being a task
    bool needs_a_core = false;  ///< even when it runs inline

    Seconds steady() const { return run.seconds + overhead; }
    Seconds total() const { return wait + steady() + shared_setup; }
};

/// Bounds the time that trying doubtful variants may add to a run.
class ExplorationBudget {
public:
    Seconds allowance(Seconds best) const { return grant + share * work_ + 2 * best - spent_; }
    void worked(Seconds seconds) { work_ += seconds; }
    void spent(Seconds seconds) { spent_ += seconds; }

private:
    static constexpr Seconds grant = 50 * millisecond;
    static constexpr double share = 0.05;

    Seconds work_ = 0;
    Seconds spent_ = 0;
};

struct Choice {
    std::size_t offer = 0;
    bool exploring = false;
    Seconds best_total = 0;  ///< what the call would take without exploring
    Seconds price = 0;       ///< what exploring is expected to add to that
    /// Another offer would be much better over a longer run of calls than is known of yet.
    bool wants_lookahead = false;
};

/// `offers` is not empty; `links` is indexed by space. A null budget forbids exploring.
Choice choose(std::span<Offer> offers, std::span<const Cargo> cargo, std::span<Link> links,
              const ExplorationBudget* budget);

/// Books a choice that is carried out: where the operands will be, and what was lost by not moving them.
void settle(const Choice& choice, std::span<const Offer> offers, std::span<const Cargo> cargo);

}  // namespace tutti::runtime
