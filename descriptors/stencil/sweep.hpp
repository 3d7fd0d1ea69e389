// The stencil on the host. Threads share out elements rather than rows, so any shape keeps all of them busy.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "../common/host.hpp"
#include "point.h"

namespace tutti::library {

/// Writes the elements from `first` up to `last`, counted along the rows.
inline void sweep_part(std::size_t first, std::size_t last, std::size_t rows, std::size_t cols, double centre,
                       double neighbour, const double* __restrict in, double* __restrict out) {
    if (rows < 3 || cols < 3) {
        std::copy(in + first, in + last, out + first);
        return;
    }
    const std::size_t begin = std::clamp(cols, first, last);
    const std::size_t end = std::clamp((rows - 1) * cols, first, last);
    std::copy(in + first, in + begin, out + first);
    std::copy(in + end, in + last, out + end);

    // One loop runs on across the ends of rows, so that it is vectorised however short they are. The ends are
    // put right while they are still in the cache.
    constexpr std::size_t run = 1024;
    std::size_t row_start = begin / cols * cols;
    for (std::size_t from = begin; from < end; from += run) {
        const std::size_t to = std::min(from + run, end);
        for (std::size_t at = from; at < to; ++at) {
            out[at] = stencil_point(centre, neighbour, in[at], in[at - cols], in[at + cols], in[at - 1],
                                    in[at + 1]);
        }
        for (; row_start < to; row_start += cols) {
            if (row_start >= from) {
                out[row_start] = in[row_start];
            }
            const std::size_t row_end = row_start + cols - 1;
            if (row_end >= to) {
                break;
            }
            out[row_end] = in[row_end];
        }
    }
}

/// `in` and `out` may overlap in any way.
template <class Team>
void sweep(std::size_t rows, std::size_t cols, double centre, double neighbour, const double* in,
           double* out) {
    const std::size_t count = rows * cols;
    const std::size_t parts = std::min(Team::size(), divide_up(count, 1024));
    std::optional<Scratch<double>> copy;
    if (overlap(in, count, out, count)) {
        double* saved = copy.emplace(count).data();
        Team::for_each(parts, [=](std::size_t part) {
            const std::size_t first = cut(count, parts, part);
            std::copy(in + first, in + cut(count, parts, part + 1), saved + first);
        });
        in = saved;
    }
    Team::for_each(parts, [=](std::size_t part) {
        sweep_part(cut(count, parts, part), cut(count, parts, part + 1), rows, cols, centre, neighbour, in,
                   out);
    });
}

}  // namespace tutti::library
