// A call's way through the engine: from the glue's arguments to a call that has finished, or that will.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

/// Throws a tutti::Error if the call cannot be made, or if it blocks and fails.
void make_call(const Invocation& invocation, const Errand& errand = {});

}  // namespace tutti::runtime
