// A source of sound in layered air, and the rays that leave it.
#pragma once

#include <vector>

struct Scene {
    double spacing = 5;  ///< of the levels, in metres
    std::vector<double> air;
    double source_height = 2;
    double step_seconds = 0.02;
    int most_steps = 3000;  ///< a minute, or 20 km

    std::vector<double> directions;
    std::vector<int> expected_steps;

    int levels() const;
    int rays() const { return static_cast<int>(expected_steps.size()); }
    double top() const { return (levels() - 1) * spacing; }

    /// Spreads rays evenly over all directions, from the lowest up, so that each carries the same energy.
    void aim(int count);
    /// Fills `ends`, which has a row for each ray.
    void trace_into(std::vector<double>& ends) const;
};

/// The lowest 500 m on a clear night with a light west wind. The ground has cooled the air above it, which
/// bends shallow rays back down, and most of all downwind.
Scene clear_night(int rays);
