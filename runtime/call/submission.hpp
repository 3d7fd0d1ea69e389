// A call's way in: from the glue's arguments to a call that has finished, or that will.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

/// Throws a tutti::Error if the call cannot be made, or if it blocks and fails.
void make_call(const Invocation& invocation, Trial* trial = nullptr);

/// Sees a thread's calls first. This is how training gets its inputs.
class Interceptor {
public:
    virtual bool wants(const tutti_interface& interface) const = 0;
    virtual void take(const Invocation& invocation) = 0;

protected:
    ~Interceptor() = default;
};

inline thread_local Interceptor* interceptor = nullptr;

inline bool is_intercepted(const tutti_interface& interface) {
    return interceptor != nullptr && interceptor->wants(interface);
}

inline void invoke(const Invocation& invocation) {
    is_intercepted(invocation.interface) ? interceptor->take(invocation) : make_call(invocation);
}

}  // namespace tutti::runtime
