#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace tutti::runtime {

/// A call's context on a logarithmic scale, where one unit is a doubling.
struct Point {
    /// Further values are multiplied into the last axis; no model could tell that many apart.
    static constexpr std::size_t most_axes = 8;

    std::array<double, most_axes> octaves{};
    std::size_t axes = 0;

    static Point of(std::span<const double> context) {
        constexpr double largest = 64;
        Point point;
        point.axes = std::min(context.size(), most_axes);
        for (std::size_t i = 0; i < context.size(); ++i) {
            double& axis = point.octaves[std::min(i, most_axes - 1)];
            const double size = std::abs(context[i]);
            axis = std::min(largest, axis + (size > 1 ? std::log2(size) : 0));
        }
        return point;
    }

    double squared_distance(const Point& other) const {
        double sum = 0;
        for (std::size_t i = 0; i < axes; ++i) {
            sum += (octaves[i] - other.octaves[i]) * (octaves[i] - other.octaves[i]);
        }
        return sum;
    }
};

}  // namespace tutti::runtime
