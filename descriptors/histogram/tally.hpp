// The histogram on the host. Each thread counts in tables of its own, whose one extra bin takes the values
// that are not counted, so that the loops have no branches.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>

#include "../common/host.hpp"
#include "bin.h"
#include "binning.hpp"

namespace tutti::library {

/// Calls `count(lane, bin)` for each value, with lanes 0 to 3 in turn. Bins are found a batch at a time, in a
/// loop that is vectorised.
template <class Count>
void for_each_bin(const float* x, std::size_t n, Binning binning, Count count) {
    std::array<int, 256> found;
    for (std::size_t first = 0; first < n; first += found.size()) {
        const std::size_t size = std::min(found.size(), n - first);
        for (std::size_t i = 0; i < size; ++i) {
            found[i] = histogram_bin(x[first + i], binning.low, binning.high, binning.scale, binning.bins);
        }
        std::size_t i = 0;
        for (; i + 4 <= size; i += 4) {
            for (std::size_t lane = 0; lane < 4; ++lane) {
                count(lane, found[i + lane]);
            }
        }
        for (; i < size; ++i) {
            count(0, found[i]);
        }
    }
}

/// `x` and `counts` may overlap in any way.
template <class Team>
void tally(std::size_t n, const float* x, Binning binning, unsigned* counts) {
    const std::size_t bins = binning.bins;
    if (bins == 0) {
        return;
    }
    if (n <= std::max<std::size_t>(bins, 64) && !overlap(x, n, counts, bins)) {
        std::fill_n(counts, bins, 0);
        for_each_bin(x, n, binning, [=](std::size_t /*lane*/, int bin) {
            if (bin < binning.bins) {
                ++counts[bin];
            }
        });
        return;
    }

    const std::size_t parts = std::clamp<std::size_t>(n / std::max<std::size_t>(bins, 1024), 1, Team::size());
    // An increment waits for the last one of the same counter, so neighbouring values use different tables.
    const std::size_t copies = bins <= 2048 && n / parts >= 16 * bins ? 4 : 1;
    const std::size_t table_size = bins + 1;
    const std::size_t part_size = copies * table_size + 32;  // with a gap, so that no cache line is shared
    const Scratch<unsigned> tables(parts * part_size);
    Team::for_each(parts, [&](std::size_t part) {
        unsigned* own = tables.data() + part * part_size;
        std::fill_n(own, copies * table_size, 0);
        const std::size_t first = cut(n, parts, part);
        const std::size_t lane_step = copies == 1 ? 0 : table_size;
        for_each_bin(x + first, cut(n, parts, part + 1) - first, binning,
                     [=](std::size_t lane, int bin) { ++own[lane * lane_step + bin]; });
        for (std::size_t copy = 1; copy < copies; ++copy) {
            std::transform(own, own + bins, own + copy * table_size, own, std::plus<>());
        }
    });

    const std::size_t shares = parts * bins < 16384 ? 1 : parts;
    Team::for_each(shares, [&](std::size_t share) {
        const std::size_t first = cut(bins, shares, share);
        const std::size_t last = cut(bins, shares, share + 1);
        std::copy(tables.data() + first, tables.data() + last, counts + first);
        for (std::size_t part = 1; part < parts; ++part) {
            const unsigned* table = tables.data() + part * part_size;
            std::transform(table + first, table + last, counts + first, counts + first, std::plus<>());
        }
    });
}

}  // namespace tutti::library
