// Calls that do nothing, on any device. They time what surrounds a variant, and take data to where it is
// wanted.
#pragma once

#include <span>

#include "call/call.hpp"

namespace tutti::runtime {

/// The operands of an empty call; any may be left empty.
struct EmptyOperands {
    std::array<std::span<std::byte>, 3> read = {};
    std::span<std::byte> overwritten = {};
    std::span<std::byte> updated = {};
    tutti_storage* container = nullptr;  ///< that holds `updated`
};

void call_empty(SpaceId space, const EmptyOperands& operands, Trial trial = {});

/// Makes the only valid copy of a whole container lie in `space`.
void move_to(SpaceId space, tutti_storage& container, const Trial& trial = {});

}  // namespace tutti::runtime
