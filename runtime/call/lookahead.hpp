// Whether the calls that are held back, taken together, repay setting up for them: moving their data to
// another space, or starting a team. They may be of any interfaces, so a solver's step counts as a whole.
// Needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

class Lookahead {
public:
    /// Starts afresh from a call that has just been held.
    void begin(Engine& engine, Call& first);

    /// Counts a later call, if it shares data with those before it. None of them has left the backlog.
    /// Once setting up in some space pays, tells all of them so, and says true.
    bool add(Engine& engine, Call& call);

    /// Whether the calls so far would gain nothing anywhere, even if setting up were free.
    bool is_hopeless() const;

private:
    struct Operand {
        const Storage* storage;
        Footprint footprint;

        bool operator==(const Operand&) const = default;
    };
    /// Of running all the calls in one space.
    struct Prospect {
        bool is_possible = true;
        Seconds gain = 0;
        Seconds moves = 0;
        Seconds waking = 0;
        std::optional<Offer> fastest = {};  ///< for the latest call
    };

    /// Fills in each prospect's fastest offer, and returns the time of the call if nothing is set up.
    Seconds weigh_offers(Engine& engine, const Call& call);
    void count(Engine& engine, Call& call);

    Holding holding_;
    std::vector<Prospect> prospects_;  ///< by space
    std::vector<Call*> calls_;
    std::vector<Operand> operands_;
    std::vector<const Candidate*> prepared_;
};

}  // namespace tutti::runtime
