// When a variant's `prepare` function has to run, and where its result is kept. Needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Keeping {
    /// Null if an input is the caller's own memory, which may change unseen between calls.
    Shelf* shelf = nullptr;
    PreparedKey key;
};

Keeping keeping_for(const Call& call, const Candidate& candidate);

/// As set-up if later calls can share the result, and as overhead if not.
void add_cost_of_preparing(const Call& call, Offer& offer);

}  // namespace tutti::runtime
