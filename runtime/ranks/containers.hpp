// The runtime's side of <tutti/ranks.hpp>.
#pragma once

#include "tutti/ranks.hpp"

namespace tutti::runtime {

/// Every rank evaluates a collective call's extents, so an element that one of them reads is fetched to all.
void share_for_extent(tutti_storage& storage, const detail::Area& element);

}  // namespace tutti::runtime
