#pragma once

#include <cstdlib>
#include <exception>

#include "support/notice.hpp"
#include "target/frame.hpp"
#include "tutti/variant.h"

namespace tutti::runtime {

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
