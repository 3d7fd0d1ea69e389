#pragma once

#include <cstdint>
#include <vector>

namespace pathology {

/// Pixels of a slide.
struct Area {
    long left = 0;
    long top = 0;
    long width = 0;
    long height = 0;

    bool holds(long x, long y) const { return x >= left && x < left + width && y >= top && y < top + height; }
};

/// Row-major, with a byte each for red, green and blue.
struct Image {
    int rows = 0;
    int cols = 0;
    std::vector<std::uint8_t> rgb;
};

}  // namespace pathology
