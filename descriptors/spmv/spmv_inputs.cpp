// Training matrices. Those of meshes have short rows of uneven length, with columns near the diagonal;
// columns scattered at random would miss the caches far more often than real ones do. Those of circuits and
// of optimisation also have long rows, which reach much further.
//
// A matrix's spread is the length of the mean entry's row over that of the mean row. Half of these matrices
// have a spread near 1. The others' is log-uniform up to `widest_spread`, as far as their size allows.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "../common/inputs.hpp"
#include "spmv_wrapper.h"

namespace {

using tutti::library::fraction;
using tutti::library::scramble;

constexpr double widest_spread = 600;

/// Rows at even intervals, each with `length` entries more than it would otherwise have.
struct Tier {
    int length;
    double per_row;
    double phase;

    int entries_before(std::uint32_t row) const { return length * static_cast<int>(row * per_row + phase); }
};

/// None; one, for a few long rows; or several with equal shares of the entries, for a heavy tail. Together
/// they hold at most half of the entries.
std::vector<Tier> tiers_for(int rows, int nnz) {
    std::uint32_t seed = scramble(scramble(rows) + nnz);
    const auto draw = [&seed] { return fraction(seed++); };
    if (draw() < 0.5) {
        return {};
    }
    const int count = draw() < 0.5 ? 1 : 4;
    const double excess = std::pow(widest_spread, draw()) - 1;

    // Rows of length l with a share s of the entries add about s l / mean to the spread. The share must be
    // enough for one such row, and for one that is no longer than the matrix is wide.
    const double mean_length = static_cast<double>(nnz) / rows;
    const double least_share = std::max(std::sqrt(excess / rows), excess * mean_length / rows);
    const double share = std::min(std::max((0.05 + 0.45 * draw()) / count, least_share), 0.5 / count);
    double length = std::min({excess * mean_length / share, share * nnz, static_cast<double>(rows)});

    std::vector<Tier> tiers;
    for (int tier = 0; tier < count && length >= 1; ++tier, length /= 4) {
        const double long_rows = std::floor(share * nnz / std::floor(length));
        tiers.push_back({static_cast<int>(length), long_rows / rows, 0.01 + 0.98 * draw()});
    }
    return tiers;
}

std::unique_ptr<int[]> make_row_offsets(int rows, int nnz) {
    const std::vector<Tier> tiers = tiers_for(rows, nnz);
    const auto in_tiers_before = [&tiers](std::uint32_t row) {
        int entries = 0;
        for (const Tier& tier : tiers) {
            entries += tier.entries_before(row);
        }
        return entries;
    };
    // Each offset strays by up to a quarter of a short row, so those run from a half to one and a half of it.
    const double short_length = static_cast<double>(nnz - in_tiers_before(rows)) / rows;
    auto offsets = tutti::library::tabulate<int>(rows + std::size_t{1}, [&](std::uint32_t row) {
        return static_cast<int>((row + fraction(row) / 2 - 0.25) * short_length) + in_tiers_before(row);
    });
    offsets[0] = 0;
    offsets[rows] = nnz;
    return offsets;
}

}  // namespace

void spmv_inputs(int rows, int nnz) {
    using namespace tutti::library;
    const double mean_length = static_cast<double>(nnz) / rows;
    if (mean_length < 2 || mean_length > 100) {
        return;
    }
    const auto row_offsets = make_row_offsets(rows, nnz);
    const bool is_large = nnz > 100000;
    int longest = 0;
#pragma omp parallel for reduction(max : longest) if (is_large)
    for (int row = 0; row < rows; ++row) {
        longest = std::max(longest, row_offsets[row + 1] - row_offsets[row]);
    }

    const int longest_short = static_cast<int>(1.5 * mean_length) + 2;
    const int gap = std::min(rows / 8, 500);
    const int cols = std::max({rows, longest, longest_short + 2 * gap});
    const auto col_indices = uninitialised<int>(nnz);
#pragma omp parallel for schedule(dynamic, 16384) if (is_large)
    for (int row = 0; row < rows; ++row) {
        const int length = row_offsets[row + 1] - row_offsets[row];
        int* columns = col_indices.get() + row_offsets[row];
        if (length <= longest_short) {
            // Three runs of neighbouring columns, as a stencil has: on the diagonal, and to each side.
            const int width = length + 2 * gap;
            const int first = std::clamp(row - width / 2, 0, cols - width);
            for (int i = 0; i < length; ++i) {
                columns[i] = first + i + (3 * i >= length ? gap : 0) + (3 * i >= 2 * length ? gap : 0);
            }
        } else {
            // Runs of eight, at even steps. The longer the row, the further it reaches.
            const int step = std::min(cols / length, 16);
            const int first = std::clamp(row - length * step / 2, 0, cols - length * step);
            for (int i = 0; i < length; ++i) {
                columns[i] = first + (i - i % 8) * step + i % 8;
            }
        }
    }

    // Values that differ let a comparison of variants notice a wrong index.
    const auto number = [](std::uint32_t index) { return 0.5 + (index % 1021) / 1024.0; };
    const auto values = tabulate<double>(nnz, number);
    const auto x = tabulate<double>(cols, number);
    const auto y = uninitialised<double>(rows);
    spmv(rows, cols, nnz, values.get(), row_offsets.get(), col_indices.get(), x.get(), y.get());
}
