// Why a call runs as it does, and what the other ways would have cost. Needs the monitor's lock.
#pragma once

#include "call/call.hpp"
#include "observe/record.hpp"

namespace tutti::runtime {

struct Engine;

// The call has a record, and the engine's offers are those that were chosen among.
Ground ground_of(const Engine& engine, const Call& call, const Choice& choice);
void explain_choice(Engine& engine, const Call& call, const Choice& choice);

/// Explanations are wanted.
void explain_split(Engine& engine, const Call& call, const SplitPlan& plan, CallRecord& record);

}  // namespace tutti::runtime
