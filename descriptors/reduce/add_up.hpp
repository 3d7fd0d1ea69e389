#pragma once

#include <array>
#include <cstddef>

namespace tutti::library {

/// A compiler may not reorder one running sum, but it can vectorise several.
inline double add_up(const double* x, std::size_t n) {
    constexpr std::size_t lanes = 16;
    std::array<double, lanes> sums{};
    const std::size_t whole = n - n % lanes;
    for (std::size_t i = 0; i < whole; i += lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            sums[lane] += x[i + lane];
        }
    }
    double rest = 0;
    for (std::size_t i = whole; i < n; ++i) {
        rest += x[i];
    }
    for (std::size_t lane = 0; lane < 4; ++lane) {
        rest += (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12]);
    }
    return rest;
}

}  // namespace tutti::library
