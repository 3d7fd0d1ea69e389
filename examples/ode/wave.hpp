// The problem: u_t + speed u_x = diffusion u_xx on a ring of cells one unit wide, by central differences.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

namespace wave {

constexpr double speed = 1;
constexpr double diffusion = 0.01;

/// The exact solution of the n equations. A sine keeps its shape under them, and only moves and fades.
inline std::vector<double> at_time(int n, double time) {
    const std::int64_t crests = std::max(1, n / 16);
    const double turn = 2 * std::numbers::pi / n;
    const double wavenumber = turn * static_cast<double>(crests);
    const double height = std::exp(2 * diffusion * (std::cos(wavenumber) - 1) * time);
    const double shift = speed * std::sin(wavenumber) * time;
    std::vector<double> y(n);
    for (int i = 0; i < n; ++i) {
        y[i] = height * std::cos(turn * static_cast<double>(crests * i % n) - shift);
    }
    return y;
}

/// The largest distance of y from the exact solution; NaN if y holds one.
inline double error(std::span<const double> y, double time) {
    const std::vector<double> exact = at_time(static_cast<int>(y.size()), time);
    double largest = 0;
    for (std::size_t i = 0; i < y.size() && !std::isnan(largest); ++i) {
        largest = std::max(std::abs(y[i] - exact[i]), largest);
    }
    return largest;
}

}  // namespace wave
