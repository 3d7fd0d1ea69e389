// Under `tutti train -- PROGRAM` and `tutti verify -- PROGRAM`: examines the program's calls, on copies of
// their operands, before each is run once for the program itself.
#pragma once

#include <atomic>

#include "call/invocation.hpp"

namespace tutti::runtime {

extern std::atomic<bool> is_shadowed;

void shadow(const Invocation& invocation);

}  // namespace tutti::runtime
