#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// Gives the call its claims, on pieces that no other thread is using in a way that conflicts. They are
/// valid until the lock is released. Says false, instead of waiting for that, unless `may_wait`.
bool bind(Lock& lock, Engine& engine, Call& call, bool may_wait);

}  // namespace tutti::runtime
