#pragma once

#include "call/call.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {

struct Engine;

/// Runs a call that a variant makes: at once, on that variant's cores and in its memory space. Throws a
/// tutti::Error if the interface has no variant there, or if the variant fails.
void run_nested(Lock& lock, Engine& engine, Call& call, const Frame& outer);

}  // namespace tutti::runtime
