#pragma once

#include <chrono>

#include "support/seconds.hpp"

namespace tutti::runtime {

inline Seconds now() {
    return std::chrono::duration<Seconds>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace tutti::runtime
