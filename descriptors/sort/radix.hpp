// Radix sort on the host. Passes over main memory cost the most, so there is only one that moves keys: it
// deals them into buckets that fit a cache. Each bucket is then sorted there, lowest digit first.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <optional>
#include <vector>

#include "../common/host.hpp"

namespace tutti::library::radix {

constexpr std::size_t most_compared = 64;
constexpr std::size_t most_in_cache = std::size_t{1} << 19;
constexpr std::size_t most_for_one_thread = std::size_t{1} << 14;
constexpr int widest_digit = 11;

/// A float's place in IEEE totalOrder. Keys move only as integers, so that no NaN is changed.
using Rank = std::uint32_t;

inline Rank load(const float* key) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, key, sizeof bits);
    return bits ^ (-(bits >> 31) | 0x80000000U);
}

inline void store(float* key, Rank rank) {
    const std::uint32_t bits = rank ^ (((rank >> 31) - 1) | 0x80000000U);
    std::memcpy(key, &bits, sizeof bits);
}

inline Rank load(const Rank* key) {
    return *key;
}

inline void store(Rank* key, Rank rank) {
    *key = rank;
}

inline int bit_width(std::size_t number) {
    return number == 0 ? 0 : 64 - __builtin_clzll(number);
}

struct Bounds {
    Rank lowest = UINT32_MAX;
    Rank highest = 0;

    void include(Bounds other) {
        lowest = std::min(lowest, other.lowest);
        highest = std::max(highest, other.highest);
    }

    /// Digits are taken from a rank less the lowest, so only this many bits need sorting.
    int width() const { return bit_width(highest - lowest); }
};

inline Bounds bounds_of(const float* keys, std::size_t n) {
    Bounds bounds;
    for (std::size_t i = 0; i < n; ++i) {
        const Rank rank = load(keys + i);
        bounds.include({rank, rank});
    }
    return bounds;
}

inline void sort_by_comparing(const float* keys, std::size_t n, float* sorted) {
    std::array<Rank, most_compared> ranks;
    for (std::size_t i = 0; i < n; ++i) {
        ranks[i] = load(keys + i);
    }
    std::sort(ranks.begin(), ranks.begin() + n);
    for (std::size_t i = 0; i < n; ++i) {
        store(sorted + i, ranks[i]);
    }
}

/// With at least two passes, every key has been read before `sorted` is written.
template <int passes>
void sort_by_digits(const float* keys, std::size_t n, float* sorted, Bounds bounds) {
    const int bits = (bounds.width() + passes - 1) / passes;
    const Rank mask = (Rank{1} << bits) - 1;
    const auto digit = [=](Rank rank, int pass) { return ((rank - bounds.lowest) >> (pass * bits)) & mask; };

    std::array<std::array<std::uint32_t, 1 << widest_digit>, passes> places;
    for (auto& counts : places) {
        std::fill_n(counts.begin(), mask + 1, 0);
    }
    for (std::size_t i = 0; i < n; ++i) {
        const Rank rank = load(keys + i);
        for (int pass = 0; pass < passes; ++pass) {
            ++places[pass][digit(rank, pass)];
        }
    }

    const auto deal = [&](const auto* from, auto* to, int pass) {
        std::uint32_t* next = places[pass].data();
        for (std::uint32_t value = 0, before = 0; value <= mask; ++value) {
            const std::uint32_t count = next[value];
            next[value] = before;
            before += count;
        }
        for (std::size_t i = 0; i < n; ++i) {
            const Rank rank = load(from + i);
            store(to + next[digit(rank, pass)]++, rank);
        }
    };
    const Scratch<Rank> scratch(2 * n);
    Rank* dealt = scratch.data();
    Rank* spare = dealt + n;
    deal(keys, dealt, 0);
    for (int pass = 1; pass < passes - 1; ++pass) {
        deal(dealt, spare, pass);
        std::swap(dealt, spare);
    }
    deal(dealt, sorted, passes - 1);
}

inline void sort_in_cache(const float* keys, std::size_t n, float* sorted) {
    const Bounds bounds = bounds_of(keys, n);
    // Few keys do not repay the counters of a wide digit.
    const int digit_bits = n < 2048 ? 8 : widest_digit;
    if (bounds.width() == 0) {
        std::memmove(sorted, keys, n * sizeof(float));
    } else if (bounds.width() <= 2 * digit_bits) {
        sort_by_digits<2>(keys, n, sorted, bounds);
    } else if (bounds.width() <= 3 * digit_bits) {
        sort_by_digits<3>(keys, n, sorted, bounds);
    } else {
        sort_by_digits<4>(keys, n, sorted, bounds);
    }
}

/// Deals keys into buckets of rising values, and returns where each begins, and then `n`.
///
/// The leading bits of floats are far from evenly used. So keys are counted in many narrow cells, and runs of
/// cells make the buckets. One that is still too large is a single cell, with far fewer bits left to sort.
template <class Team>
std::vector<std::size_t> deal_into_buckets(const float* keys, std::size_t n, float* dealt, Bounds bounds,
                                           std::size_t parts) {
    const int shift = std::max(0, bounds.width() - std::clamp(bit_width(n) - 10, 11, 16));
    const auto cell_of = [=](Rank rank) { return (rank - bounds.lowest) >> shift; };
    const std::size_t cells = std::size_t{cell_of(bounds.highest)} + 1;
    std::vector<std::vector<std::uint32_t>> counts(parts);
    Team::for_each(parts, [&](std::size_t part) {
        counts[part].resize(cells);
        std::uint32_t* own = counts[part].data();
        for (std::size_t i = cut(n, parts, part), end = cut(n, parts, part + 1); i < end; ++i) {
            ++own[cell_of(load(keys + i))];
        }
    });
    std::vector<std::uint32_t> totals(cells);
    for (const auto& own : counts) {
        std::transform(own.begin(), own.end(), totals.begin(), totals.begin(), std::plus<>());
    }

    // Enough buckets to share out, but no more than the TLB can follow.
    const std::size_t wanted = std::max(n / 1024, std::min<std::size_t>(n / (4 * parts), 32768));
    std::vector<std::uint16_t> bucket_of(cells);
    std::vector<std::size_t> first_cells{0};
    std::vector<std::size_t> starts{0};
    for (std::size_t cell = 0, before = 0; cell < cells; before += totals[cell++]) {
        if (totals[cell] > 0 && before > starts.back() && before + totals[cell] - starts.back() > wanted) {
            first_cells.push_back(cell);
            starts.push_back(before);
        }
        bucket_of[cell] = static_cast<std::uint16_t>(starts.size() - 1);
    }
    first_cells.push_back(cells);

    // Within a bucket, each part's keys follow those of the part before.
    std::vector<std::vector<std::size_t>> places(parts, starts);
    for (std::size_t part = 1; part < parts; ++part) {
        for (std::size_t bucket = 0; bucket < starts.size(); ++bucket) {
            const std::uint32_t* earlier = counts[part - 1].data();
            places[part][bucket] = std::accumulate(
                earlier + first_cells[bucket], earlier + first_cells[bucket + 1], places[part - 1][bucket]);
        }
    }
    Team::for_each(parts, [&](std::size_t part) {
        std::vector<std::size_t> next = places[part];  // a copy shares no cache line with another thread's
        const std::uint16_t* buckets = bucket_of.data();
        for (std::size_t i = cut(n, parts, part), end = cut(n, parts, part + 1); i < end; ++i) {
            const Rank rank = load(keys + i);
            const std::size_t place = next[buckets[cell_of(rank)]]++;
            store(dealt + place, rank);
            // No hardware follows so many streams.
            __builtin_prefetch(dealt + std::min(place + 16, n), 1);
        }
    });
    starts.push_back(n);
    return starts;
}

/// `keys` and `sorted` may overlap in any way.
template <class Team>
void sort(const float* keys, std::size_t n, float* sorted) {
    if (n <= most_compared) {
        sort_by_comparing(keys, n, sorted);
        return;
    }
    const std::size_t parts = n <= most_for_one_thread ? 1 : std::min(Team::size(), n / 4096);
    if (parts == 1 && n <= most_in_cache) {
        sort_in_cache(keys, n, sorted);
        return;
    }

    std::optional<Scratch<float>> copy;
    if (overlap(keys, n, sorted, n)) {
        copy.emplace(n);
    }
    std::vector<Bounds> found(parts);
    Team::for_each(parts, [&](std::size_t part) {
        const std::size_t first = cut(n, parts, part);
        const std::size_t count = cut(n, parts, part + 1) - first;
        found[part] = bounds_of(keys + first, count);
        if (copy) {
            std::memcpy(copy->data() + first, keys + first, count * sizeof(float));
        }
    });
    Bounds bounds;
    for (const Bounds one : found) {
        bounds.include(one);
    }
    if (bounds.width() == 0) {
        std::memmove(sorted, keys, n * sizeof(float));
        return;
    }
    const auto starts = deal_into_buckets<Team>(copy ? copy->data() : keys, n, sorted, bounds, parts);
    copy.reset();

    // A bucket with more than one thread's share would keep the others waiting, so all take it together.
    const auto size_of = [&](std::size_t bucket) { return starts[bucket + 1] - starts[bucket]; };
    Team::for_each(starts.size() - 1, [&](std::size_t bucket) {
        if (size_of(bucket) <= n / parts) {
            radix::sort<Alone>(sorted + starts[bucket], size_of(bucket), sorted + starts[bucket]);
        }
    });
    for (std::size_t bucket = 0; bucket + 1 < starts.size(); ++bucket) {
        if (size_of(bucket) > n / parts) {
            radix::sort<Team>(sorted + starts[bucket], size_of(bucket), sorted + starts[bucket]);
        }
    }
}

}  // namespace tutti::library::radix
