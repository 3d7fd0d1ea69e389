// What `tutti models list` prints.
#pragma once

#include "models/matching.hpp"

namespace tutti::tool {

void print_listing(const Collection& collection);

/// Whether each variant of a program is current, stale or untrained. The collection is one machine's.
void print_standings(const Collection& collection, const Plan& plan);

}  // namespace tutti::tool
