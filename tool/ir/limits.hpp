// What the front ends accept at most. Without these, a large input would take quadratic time.
#pragma once

#include <cstddef>

namespace tutti::tool {

/// Later stages compare each name and parameter with every other.
constexpr std::size_t longest_phrase_bytes = 16 << 10;
constexpr std::size_t most_parameters = 256;

/// A search for a closing bracket ends at this depth, or each of many that never close would read to the end.
constexpr int most_open_brackets = 64;

}  // namespace tutti::tool
