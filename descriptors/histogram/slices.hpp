// How a device shares out a histogram. A group of threads counts a share of the values in its fast memory,
// and then adds its counts to the result. Where the bins do not fit there, they are cut into slices, each
// with groups of its own: reading the values a few times costs less than counting in global memory.
#pragma once

#include <algorithm>
#include <cstddef>

#include "../common/sizes.hpp"

namespace tutti::library {

struct Slices {
    unsigned count;   ///< none, if the values are to be counted in global memory
    unsigned bins;    ///< in each
    unsigned groups;  ///< for each. A single one stores its counts; several need zeros to add theirs to

    bool needs_zeros() const { return count == 0 || groups > 1; }
};

/// `batch` is the number of values that a group loads at a time.
inline Slices slices_for(std::size_t n, std::size_t bins, std::size_t most_bins, std::size_t batch,
                         std::size_t most_groups) {
    const auto groups_for = [=](std::size_t share, std::size_t most) {
        return static_cast<unsigned>(std::max<std::size_t>(1, std::min(divide_up(n, share), most)));
    };
    const std::size_t count = divide_up(bins, most_bins);
    // Clearing and adding up large tables does not pay for a few values.
    if (count > 8 || (bins > 8192 && n < 16 * bins)) {
        return {0, 0, groups_for(batch, most_groups)};
    }
    const std::size_t each = divide_up(bins, count);
    return {static_cast<unsigned>(count), static_cast<unsigned>(each),
            n <= 2 * batch ? 1 : groups_for(std::max(batch, each), most_groups / count)};
}

}  // namespace tutti::library
