// Runs a placed call's variant on this thread, which is the caller's or a worker.
#pragma once

#include <span>

#include "call/call.hpp"

namespace tutti::runtime {

struct Outcome {
    std::optional<Seconds> run;
    std::optional<Seconds> prepare;
    std::optional<std::string> fault;
    int threads = 0;  ///< that a host variant was seen to use
    bool device_is_lost = false;
    Ticket ticket = 0;  ///< not zero if kernels were left running
};

enum class Ending {
    finish,         ///< wait for the device
    leave_running,  ///< where the variant allows it
    outer_variant,  ///< the variant that made this call has the device waited for
};

/// Without the lock. `replicas` has one entry a claim on a device; if it is empty, operands are used where
/// their arguments point.
Outcome execute(Call& call, std::span<void* const> replicas, Ending ending);

/// Of the exception that is being handled.
std::string describe_failure(const tutti_interface& interface, const tutti_variant& variant);

}  // namespace tutti::runtime
