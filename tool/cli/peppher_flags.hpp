// The flags of PEPPHER's tool: one dash, any case, and a value after an equals sign.
#pragma once

#include <string>
#include <vector>

namespace tutti::tool {

/// Replaces each by Tutti's own, and warns of unknown ones. Throws std::invalid_argument for one that Tutti
/// has no answer to.
std::vector<std::string> with_long_flags(const std::vector<std::string>& arguments);

}  // namespace tutti::tool
