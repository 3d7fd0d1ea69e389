// Containers that a split call makes from its operands. Without the lock.
#pragma once

#include <functional>

#include "split/slicer.hpp"

namespace tutti::runtime {

/// An operand of that shape, packed in a new container with any content. `owners` gets the container.
tutti_argument new_operand_like(const tutti_argument& shape, std::vector<detail::StoragePointer>& owners);

/// Changes whenever the operand may have. Zero for plain memory, of which nobody can tell.
std::uint64_t version_of(const tutti_argument& operand);

struct Derivation {
    std::uint64_t purpose = 0;  ///< one is kept for each
    std::uint64_t recipe = 0;   ///< of all else that it depends on; zero if it cannot be kept
};

/// As new_operand_like(), and filled. It is kept with `source`, and so stays on its device, until that
/// changes.
tutti_argument derived_from(const tutti_argument& source, const tutti_argument& shape, Derivation derivation,
                            const std::function<void(const tutti_argument&)>& fill,
                            std::vector<detail::StoragePointer>& owners);

}  // namespace tutti::runtime
