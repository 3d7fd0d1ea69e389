// Whether a call is split, and where. Needs the monitor's lock.
#pragma once

#include "call/engine.hpp"

namespace tutti::runtime {

/// Quick, since every call of an interface that can be split asks it.
bool is_worth_a_look(Engine& engine, const Call& call);

std::optional<SplitPlan> decide_on_split(Lock& lock, Engine& engine, const Call& call,
                                         const Weighing& weighing);

}  // namespace tutti::runtime
