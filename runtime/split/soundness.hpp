// Whether every call that a plan would make can run.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

enum class Flaw { none, offsets, constraint, memory };

/// Reads CSR offsets.
Flaw flaw_in(const SplitPlan& plan, const Slicer& slicer, const Call& call);

}  // namespace tutti::runtime
