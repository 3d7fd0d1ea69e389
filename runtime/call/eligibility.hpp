// Which candidates may run a call at all, and in plain words why none may.
#pragma once

#include "call/call.hpp"
#include "call/wishes.hpp"
#include "tutti/runtime.h"

namespace tutti::runtime {

struct Engine;

/// Once the call has its claims, those are what must fit a device; before that, its operands.
bool can_run(const Call& call, std::size_t candidate);
/// A variant that failed in training is eligible only if no other can run.
bool is_eligible(const Call& call, std::size_t candidate);

/// It stops counting at `at_most`.
int ways_to_run(const Call& call, int at_most);

/// For the variant of that index, of which no candidate is eligible.
std::string why_ruled_out(const Engine& engine, const Call& call, std::size_t index);
std::string why_nothing_runs(const Engine& engine, const Call& call);

/// Throws a tutti::Error unless some candidate is eligible.
void require_a_candidate(const Engine& engine, const Call& call);

/// Rules out the variants that this thread's tutti::OnlyVariant objects do.
void apply_only_variant(Call& call);

/// Stands for the names in those objects. Needs no lock.
inline std::uint64_t only_variants_key() {
    return Wishes<OnlyVariant>::key();
}

bool has_a_candidate(const Call& call);

/// Whether one of this thread's tutti::OnlyVariant objects binds the interface.
bool names_only_variant(const tutti_interface& interface);

}  // namespace tutti::runtime
