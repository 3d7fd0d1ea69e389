// TUTTI_REPRODUCIBLE: a choice that knows nothing of queues, of where data lies, or of earlier calls.
// All of it needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// As Spreads::complete_context(), unless the run is reproducible. It may then wait for the offsets, and
/// throws the failure that has spoilt them.
void complete_context(Lock& lock, Engine& engine, Call& call, bool on_host);

/// The variant and kind of device that the models favour, among the candidates that are eligible; or null.
const Candidate* reproducible_candidate(Engine& engine, const Call& call);

/// Whether the two give the same bits.
bool are_alike(const Candidate& one, const Candidate& other);

}  // namespace tutti::runtime
