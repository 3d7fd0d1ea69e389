// How near each variant comes to what its device can do.
#pragma once

#include "models/collection.hpp"
#include "models/context.hpp"
#include "probe/description.hpp"

namespace tutti::tool {

/// For the files of one instance of an interface. Each variant is judged at a point where it was timed: the
/// nearest to the values in `context`, and of those the largest.
void print_shares(const std::vector<const Stored*>& files, const Context& context,
                  const runtime::Description& platform);

}  // namespace tutti::tool
