// A call's way in: from the glue's arguments to a call that has finished, or that will.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

/// Throws a tutti::Error if the call cannot be made, or if it blocks and fails.
void make_call(const tutti_interface& interface, const tutti_argument* arguments, const double* context,
               Trial* trial = nullptr);

}  // namespace tutti::runtime
