// TUTTI_REPRODUCIBLE: a choice that knows nothing of queues, of where data lies, or of earlier calls.
// All of it needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// In place of Spreads::complete_context(), whose answer depends on where the offsets happen to be, and on
/// which nearby context was seen first. It may wait, and throws the failure that has spoilt those offsets.
void complete_context_exactly(Lock& lock, Engine& engine, Call& call, bool on_host);

/// The variant and kind of device that the models favour, among the candidates that are eligible; or null.
const Candidate* reproducible_candidate(Engine& engine, const Call& call);

/// Whether the two give the same bits.
bool are_alike(const Candidate& one, const Candidate& other);

}  // namespace tutti::runtime
