#pragma once

#include <cstdlib>
#include <exception>

#include "support/notice.hpp"
#include "target/frame.hpp"
#include "tutti/variant.h"

namespace tutti::runtime {

/// Sees a thread's calls first. This is how training gets its inputs.
class Interceptor {
public:
    /// Says whether it has dealt with the call.
    virtual bool intercept(const tutti_interface& interface, const tutti_argument* arguments,
                           const double* context) = 0;

protected:
    ~Interceptor() = default;
};

inline thread_local Interceptor* interceptor = nullptr;

/// C has no way to hear of a fault, so the program must not go on. Inside a variant, that variant fails.
template <class Action>
void for_c(Action action) {
    try {
        action();
    } catch (const std::exception& fault) {
        if (Frame::current() != nullptr) {
            tutti_fail(fault.what());
            return;
        }
        print_error(fault.what());
        std::exit(1);
    }
}

}  // namespace tutti::runtime
