// Which variants a program can do without. Whatever is in doubt keeps a variant.
#pragma once

#include "models/matching.hpp"

namespace tutti::tool {

/// `matches` has one for each variant, and `spared` marks those that must stay. Returns, by its index, why
/// each loser can go.
std::map<std::size_t, std::string> losers_of(const Interface& interface, const std::vector<Match>& matches,
                                             const std::vector<bool>& spared);

/// The hints and categories with no range that have had only one value. Another may have another winner.
Words unvaried_values(const Interface& interface, const std::vector<Match>& matches);

}  // namespace tutti::tool
