// What each way to run a call would take, from the models and the machine's state. Needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// Beyond this a sequential call is better off as a task, beside which other calls can run.
inline constexpr Seconds longest_inline = 20 * microsecond;

/// What a candidate would take if nothing had to be waited for, moved or prepared.
Offer offer_on_free_operands(Engine& engine, const Call& call, std::size_t candidate, bool may_run_inline);

/// The same as a task, with the wait for a worker and its `prepare`.
Offer offer_behind_queue(Engine& engine, const Call& call, std::size_t candidate);

/// Fills in the engine's offers, for a call whose cargo is there.
void gather_offers(Engine& engine, Call& call, bool may_run_inline);

/// Whether its kernel could be left running while the next is enqueued.
bool could_chain(const Call& call, const Candidate& candidate);

/// The time of the call on the host, if that is so short that it would run inline on idle operands.
std::optional<Seconds> time_if_short(const Engine& engine, const Call& call);

}  // namespace tutti::runtime
