#pragma once

#include <span>
#include <vector>

#include "call/call.hpp"

namespace tutti::runtime {

/// Makes containers of the caller's own arrays for the length of one call, so that its blocks or parts run at
/// once, and an operand that all of them read is uploaded once. Its end brings the arrays home. Without the
/// lock.
class Borrowing {
public:
    /// The arguments of those `uses` that are plain memory get their containers.
    Borrowing(std::vector<Use> uses, std::span<tutti_argument> arguments);

    /// If anything was borrowed the call blocks: waits for what writes its operands, and throws any failure.
    void settle();

private:
    std::vector<Use> uses_;
    std::vector<detail::StoragePointer> storages_;
};

}  // namespace tutti::runtime
