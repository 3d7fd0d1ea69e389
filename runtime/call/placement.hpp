// Has a call's offers chosen among, and carries out the choice.
// All of it needs the monitor's lock, and never releases it.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// For a choice in which nothing is copied, and the operands matter for their sizes alone.
void list_sizes_alone(const Call& call, std::vector<Cargo>& cargo);

/// Fills in the engine's cargo.
void gather_cargo(Engine& engine, Call& call);

/// Nothing if no candidate is eligible. The choice refers to the engine's offers, until the next one.
std::optional<Choice> consider(Engine& engine, Call& call, bool may_run_inline);

/// Whether the chosen offer gains nothing from being a task.
bool prefers_inline(const Engine& engine, const Choice& choice);

void commit(Engine& engine, Call& call, const Choice& choice);

/// Places a call that will not run.
void commit_cancelled(Call& call, std::shared_ptr<Failure> failure);

/// A failure that has spoilt one of the call's operands, or null.
std::shared_ptr<Failure> cause_to_cancel(const Call& call);

}  // namespace tutti::runtime
