// Takes an accepted call to its worker, or runs it on this thread.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// What the dispatching thread may do.
struct Liberties {
    bool wait = false;      ///< for other calls, when nothing else will do
    bool run_here = false;  ///< run the variant itself
    bool hold = false;      ///< put the call off, to see what follows it
};

enum class Dispatched { yes, held, would_wait };

/// After `yes`, a call that does not block may be gone. Throws only if the runtime is broken.
Dispatched dispatch(Lock& lock, Engine& engine, Call& call, Liberties may);

}  // namespace tutti::runtime
