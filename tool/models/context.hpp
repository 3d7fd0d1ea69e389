#pragma once

#include <map>

#include "base/text.hpp"

namespace tutti::tool {

/// Values of sizes, hints and categories, by name.
using Context = std::map<std::string, double>;

/// From pieces such as "n=1000". Throws std::invalid_argument.
Context parse_context(const Words& settings);

/// A category reads as "mode=2, transposed=1", and leaves out values of zero.
Context values_in(const std::string& category);

}  // namespace tutti::tool
