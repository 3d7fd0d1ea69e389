// Which variants a program can do without. Whatever is in doubt keeps a variant.
#pragma once

#include "models/matching.hpp"

namespace tutti::tool {

/// `matches` has one for each variant, and `spared` marks those that must stay. Returns, by its index, why
/// each loser can go.
std::map<std::size_t, std::string> losers_of(const Interface& interface, const std::vector<Match>& matches,
                                             const std::vector<bool>& spared);

}  // namespace tutti::tool
