// Whether the calls that are held back, taken together, repay moving their data to another space. They may be
// of any interfaces, so a solver's step counts as a whole. Needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

class Lookahead {
public:
    /// Starts afresh from a call that has just been held.
    void begin(Engine& engine, Call& first);

    /// Counts a later call, if it shares data with those before it. None of them has left the backlog.
    /// Once the move pays, tells all of them so, and says true.
    bool add(Engine& engine, Call& call);

private:
    struct Operand {
        const Storage* storage;
        Footprint footprint;

        bool operator==(const Operand&) const = default;
    };

    bool count(Engine& engine, Call& call);

    Move move_;
    bool has_ended_ = false;  ///< a call came that is not known to run there
    Seconds gain_ = 0;
    Seconds waking_ = 0;
    std::vector<Call*> calls_;
    std::vector<Operand> operands_;
    std::vector<const Candidate*> prepared_;
};

}  // namespace tutti::runtime
