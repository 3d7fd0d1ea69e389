// Calls on containers that have homes. Every rank makes them; one runs each, as any call of its own.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "call/invocation.hpp"
#include "ranks/homes.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {

inline bool is_collective(const Invocation& invocation) {
    const auto has_homes = [](const tutti_argument& one) {
        return one.storage != nullptr && one.storage->has_homes;
    };
    return any_has_homes.load(std::memory_order_relaxed) &&
           (!is_running_collective || Frame::current() != nullptr) &&
           std::ranges::any_of(std::span(invocation.arguments, invocation.interface.parameter_count),
                               has_homes);
}

/// `run` makes the call, and is called on one rank.
void run_collectively(const Invocation& invocation, const std::function<void()>& run);

void invoke_collectively(const Invocation& invocation);

}  // namespace tutti::runtime
