#pragma once

#include <cstddef>

namespace tutti::library {

constexpr std::size_t divide_up(std::size_t count, std::size_t divisor) {
    return (count + divisor - 1) / divisor;
}

/// Where part `index` of `parts` nearly equal ones begins. Part `parts` begins at the end.
constexpr std::size_t cut(std::size_t count, std::size_t parts, std::size_t index) {
    return count / parts * index + count % parts * index / parts;
}

}  // namespace tutti::library
