#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace tutti::runtime {

/// A call's context on a logarithmic scale, where one unit is a doubling. Sizes come first, and are taken to
/// drive time. Hints follow, and may or may not.
struct Point {
    /// Further sizes are multiplied into the last; no model could tell that many apart.
    static constexpr std::size_t most_sizes = 8;
    static constexpr std::size_t most_hints = 4;
    static constexpr std::size_t most_axes = most_sizes + most_hints;

    std::array<double, most_axes> octaves{};
    std::size_t sizes = 0;
    std::size_t axes = 0;

    static Point of(std::span<const double> sizes, std::span<const double> hints = {}) {
        Point point;
        point.axes = point.sizes = std::min(sizes.size(), most_sizes);
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            double& axis = point.octaves[std::min(i, most_sizes - 1)];
            axis = std::clamp(axis + octaves_in(sizes[i]), smallest, largest);
        }
        // A hint may be a flag, so zero must differ from one.
        for (const double hint : hints.first(std::min(hints.size(), most_hints))) {
            point.octaves[point.axes++] = hint == 0 ? -1 : std::clamp(octaves_in(hint), 0.0, largest);
        }
        return point;
    }

    double value(std::size_t axis) const {
        return axis >= sizes && octaves[axis] < 0 ? 0 : std::exp2(octaves[axis]);
    }

private:
    static constexpr double smallest = -64;
    static constexpr double largest = 64;

    /// An empty extent is taken to cost as much as one element.
    static double octaves_in(double value) { return std::abs(value) > 0 ? std::log2(std::abs(value)) : 0; }
};

}  // namespace tutti::runtime
