// Where every call comes in: it goes to whoever intercepts it, or by a shortcut, or to the engine.
#pragma once

#include <atomic>
#include <utility>

#include "call/invocation.hpp"

namespace tutti::runtime {

/// Sees calls first. This is how training and verification get their inputs.
class Interceptor {
public:
    virtual bool wants(const tutti_interface& interface) const = 0;
    virtual void take(const Invocation& invocation) = 0;

protected:
    ~Interceptor() = default;
};

/// While it lives, this thread's calls go to that interceptor, or to none.
class Intercepting {
public:
    explicit Intercepting(Interceptor* with) : before_(std::exchange(current, with)) {}
    ~Intercepting() { current = before_; }
    Intercepting(const Intercepting&) = delete;
    Intercepting& operator=(const Intercepting&) = delete;

    static inline thread_local Interceptor* current = nullptr;

private:
    Interceptor* before_;
};

inline bool is_intercepted(const tutti_interface& interface) {
    return Intercepting::current != nullptr && Intercepting::current->wants(interface);
}

/// If there is one, it is shown every thread's calls before they run.
using Shadower = void (*)(const Invocation& invocation);
inline std::atomic<Shadower> shadower = nullptr;

/// Throws a tutti::Error if the call cannot be made, or if it blocks and fails.
void invoke(const Invocation& invocation);

}  // namespace tutti::runtime
