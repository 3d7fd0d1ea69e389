#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "probe/table.hpp"
#include "support/seconds.hpp"

namespace tutti::runtime {

Figure figure_of(std::vector<double> samples);

struct Effort {
    Seconds sample = 2 * millisecond;  ///< at least
    int samples = 9;
};

/// `run` does its work that many times over, and says how long that took. The count is doubled until a
/// sample is long enough, which also warms up. Gives the seconds for doing the work once.
Figure time_once(const std::function<Seconds(std::size_t repeats)>& run, const Effort& effort = {});

inline Figure scaled(Figure figure, double factor) {
    return {figure.median * factor, figure.spread};
}

/// In thousands of millions a second.
inline Figure giga_rate(double amount, Figure seconds) {
    return {amount / seconds.median / 1e9, seconds.spread};
}

}  // namespace tutti::runtime
