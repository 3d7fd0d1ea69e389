// Gathers a call's offers from the models and the machine's state, and carries out the choice among them.
// All of it needs the monitor's lock, and never releases it.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// Beyond this a sequential call is better off as a task, beside which other calls can run.
inline constexpr Seconds longest_inline = 20 * microsecond;

/// What a candidate would take if nothing had to be waited for, moved or prepared.
Offer offer_on_free_operands(Engine& engine, const Call& call, std::size_t candidate, bool may_run_inline);

/// Nothing if no candidate is eligible. The choice refers to the engine's offers, until the next one.
std::optional<Choice> consider(Engine& engine, Call& call, bool may_run_inline);

/// Whether the chosen offer gains nothing from being a task.
bool prefers_inline(const Engine& engine, const Choice& choice);

void commit(Engine& engine, Call& call, const Choice& choice);

/// Places a call that will not run.
void commit_cancelled(Call& call, std::shared_ptr<Failure> failure);

/// The time of the call on the host, if that is so short that it would run inline on idle operands.
std::optional<Seconds> time_if_short(const Call& call);

/// A failure that has spoilt one of the call's operands, or null.
std::shared_ptr<Failure> cause_to_cancel(const Call& call);

}  // namespace tutti::runtime
