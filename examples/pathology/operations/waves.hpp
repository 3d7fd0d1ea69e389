// The rules of the operations that spread in waves, for the host and for CUDA.
//
// A wave raises each pixel's value to the best that a neighbour offers, until nothing changes. An offer
// depends on the neighbour's value, never falls as that rises, and may depend on the fixed `ground` under
// both. So the end is the same in any order. Where the ground is zero, the value is and stays zero.
#pragma once

#include <climits>
#include <cstdint>

#include "pixel.h"

namespace pathology {

template <class T>
struct Reconstruction {
    using Value = T;
    using Ground = T;

    static EVERYWHERE T offer(T value, T /*from*/, T to) { return value < to ? value : to; }
};

EVERYWHERE std::uint16_t sixteenths_of_root(int square) {
    return clamped(static_cast<int>(16 * sqrt(static_cast<double>(square))), 0, UINT16_MAX);
}

EVERYWHERE void start_peak(long at, int depth, const int* squares, std::uint16_t* relief,
                           std::uint16_t* limit) {
    relief[at] = squares[at] > 0 ? sixteenths_of_root(squares[at]) : 0;
    limit[at] = squares[at] > 0 ? clamped(relief[at] + clamped(depth, 0, UINT16_MAX), 0, UINT16_MAX) : 0;
}

/// Ranks the pixels of each plateau. One with a higher neighbour has `way_up`, and the others one less for
/// each step from such a pixel. A peak has no way up: all of it gets the number of its last pixel, counted
/// from 1.
struct Plateau {
    using Value = int;
    using Ground = std::uint16_t;

    static constexpr int way_up = INT_MAX;

    static EVERYWHERE bool is_peak(int rank) { return rank < way_up / 2; }
    static EVERYWHERE int offer(int rank, Ground from, Ground to) {
        return from != to ? 0 : is_peak(rank) ? rank : rank - 1;
    }
};

/// The watershed's steps for one pixel above zero. Each is done for all such pixels before the next begins.
struct Basins {
    int rows;
    int cols;
    const std::uint16_t* relief;
    int* ranks;
    int* links;  ///< a pixel nearer to the peak or, once that is known, the negated rank of the peak

    /// In raster order, and with the pixel itself. At the image's edge some come twice.
    template <class Visit>
    EVERYWHERE void around(int x, int y, const Visit& visit) const {
        const int lines[] = {y > 0 ? y - 1 : y, y, y + 1 < rows ? y + 1 : y};
        for (const int line : lines) {
            visit(line * cols + (x > 0 ? x - 1 : x));
            visit(line * cols + x);
            visit(line * cols + (x + 1 < cols ? x + 1 : x));
        }
    }

    EVERYWHERE int first_rank(int x, int y) const {
        const int at = y * cols + x;
        bool is_slope = false;
        around(x, y, [&](int other) { is_slope |= relief[other] > relief[at]; });
        return is_slope ? Plateau::way_up : at + 1;
    }

    /// To the highest neighbour; among those, to the highest rank; and among those, to the first.
    EVERYWHERE int first_link(int x, int y) const {
        if (Plateau::is_peak(ranks[y * cols + x])) {
            return -ranks[y * cols + x];
        }
        int best = 0;
        long long best_key = -1;
        around(x, y, [&](int other) {
            const long long key = static_cast<long long>(relief[other]) << 32 | ranks[other];
            best = key > best_key ? other : best;
            best_key = key > best_key ? key : best_key;
        });
        return best;
    }

    /// Where two basins touch, the one whose peak comes later gives way.
    EVERYWHERE bool stays(int x, int y) const {
        const int own = links[y * cols + x];
        bool gives_way = false;
        around(x, y, [&](int other) { gives_way |= relief[other] != 0 && links[other] > own; });
        return !gives_way;
    }
};

}  // namespace pathology
