// Calls under a live view. To such a call the container is the caller's own memory: it blocks, and leaves
// neither its result nor a copy on a device. It still claims its pieces, to stay in order with other threads.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

/// Whether a view would go stale under the call, or could change the data beneath it.
bool is_exposed(const Call& call);

/// For a call that is bound, with all its operands free. It must be bound again afterwards.
void claim_exposed_operands(Lock& lock, Engine& engine, Call& call);

/// Gives up those claims at its end: once the call's results are home, or its device is lost.
class ExposureScope {
public:
    explicit ExposureScope(Call& call) : call_(call) {}
    ~ExposureScope();
    ExposureScope(const ExposureScope&) = delete;
    ExposureScope& operator=(const ExposureScope&) = delete;

private:
    Call& call_;
};

}  // namespace tutti::runtime
