// Runs a placed call's variant on this thread, which is the caller's or a worker.
#pragma once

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

/// Without the lock. On a device, the call's claims say where its operands lie.
Outcome execute(Call& call, Ending ending);

/// For the exception that is being handled. It waits for whatever the call has left running.
Outcome failed_outcome(const Call& call);

/// Of the exception that is being handled.
std::string describe_failure(const tutti_interface& interface, const tutti_variant& variant);

}  // namespace tutti::runtime
