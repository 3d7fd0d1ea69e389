// When the runtime starts and stops, and what is left of it after exit has begun or in the child of a fork.
#pragma once

#include "call/engine.hpp"

namespace tutti::runtime {

/// Holds the monitor's lock, and keeps the runtime from stopping even while that is released.
class Visit {
public:
    enum class Start { if_stopped, never };

    explicit Visit(Start start_when = Start::if_stopped);
    ~Visit();
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

    Lock lock;
    Engine* engine = nullptr;  ///< null only with Start::never
};

/// False once exit has begun, and in the child of a fork. Needs the monitor's lock.
bool may_use_devices();

/// Waits for every call made so far. It throws none of their failures.
void wait_for_calls(Lock& lock, Engine& engine);

/// Stops the runtime, if it is running, and then throws any failure that is news to this thread.
void stop_runtime();

}  // namespace tutti::runtime
