// Splits that nobody chooses: those of tutti::OnlySplit, and the one that verification tries.
#pragma once

#include "call/engine.hpp"
#include "call/wishes.hpp"
#include "tutti/runtime.h"

namespace tutti::runtime {

/// This thread's latest that names the call's variants, if any.
std::optional<Split> forced_split(const Call& call);
/// Then no call may take a shortcut. Needs no lock.
inline bool has_only_split() {
    return Wishes<OnlySplit>::key() != 0;
}

/// Throws a tutti::Error if a part cannot run; for verification, there is then no plan.
std::optional<SplitPlan> plan_as_told(Lock& lock, Engine& engine, const Call& call, const Weighing& weighing,
                                      const Split& split);

/// For tutti::stats().
Split as_split(const SplitPlan& plan, const Component& component);

}  // namespace tutti::runtime
