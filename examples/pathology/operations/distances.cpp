// The exact transform of Meijster, Roerdink and Hesselink: distances within each column, and then along each
// row the lower envelope of the parabolas that stand on them.
#include <vector>

#include "bands.hpp"
#include "operations.hpp"

namespace pathology {
namespace {

using std::int16_t;
using std::uint8_t;

WIDE_VECTORS void measure_columns(Band columns, long rows, long cols, const uint8_t* mask, int16_t* heights) {
    for (long x = columns.first; x < columns.end; ++x) {
        heights[x] = static_cast<int16_t>(mask[x] != 0);
    }
    for (long y = 1; y < rows; ++y) {
#pragma omp simd
        for (long at = y * cols + columns.first; at < y * cols + columns.end; ++at) {
            heights[at] = static_cast<int16_t>((heights[at - cols] + 1) * (mask[at] != 0));
        }
    }
    for (long at = (rows - 1) * cols + columns.first; at < (rows - 1) * cols + columns.end; ++at) {
        heights[at] = static_cast<int16_t>(mask[at] != 0);
    }
    for (long y = rows - 2; y >= 0; --y) {
#pragma omp simd
        for (long at = y * cols + columns.first; at < y * cols + columns.end; ++at) {
            const auto from_below = static_cast<int16_t>(heights[at + cols] + 1);
            heights[at] = from_below < heights[at] ? from_below : heights[at];
        }
    }
}

struct Parabola {
    int column;
    int base;
    int lowest_from;

    int at(int x) const { return (x - column) * (x - column) + base; }
};

/// Nothing beyond the unset pixels at the ends of a run can be nearer than they are.
void measure_run(int first, int end, const int16_t* heights, Parabola* envelope, int* squares) {
    Parabola* last = envelope;
    *last = {first - 1, 0, first - 1};
    for (int x = first; x <= end; ++x) {
        Parabola next{x, x < end ? heights[x] * heights[x] : 0, 0};
        // The first is zero where it begins, and so stays.
        while (last->at(last->lowest_from) > next.at(last->lowest_from)) {
            --last;
        }
        next.lowest_from = 1 + (next.at(0) - last->at(0)) / (2 * (x - last->column));
        if (next.lowest_from < end) {
            *++last = next;
        }
    }
    for (int x = end - 1; x >= first; --x) {
        squares[x] = last->at(x);
        last -= x == last->lowest_from ? 1 : 0;
    }
}

void measure_in_bands(int bands, int rows, int cols, const uint8_t* mask, int* squares) {
    auto* heights = workspace<int16_t>(1UL * rows * cols);
    for_each_band(bands, cols, [=](Band columns) { measure_columns(columns, rows, cols, mask, heights); });
    for_each_band(bands, rows, [=](Band band) {
        std::vector<Parabola> envelope(cols + 2);
        for (long row = band.first * cols; row < band.end * cols; row += cols) {
            std::fill_n(squares + row, cols, 0);
            for_each_run(mask + row, cols, [&](int first, int end) {
                measure_run(first, end, heights + row, envelope.data(), squares + row);
            });
        }
    });
}

}  // namespace

#pragma tutti variant(measure_distances) target(cpu)
void measure_distances_cpu(int rows, int cols, const uint8_t* mask, int* squares) {
    measure_in_bands(1, rows, cols, mask, squares);
}

#pragma tutti variant(measure_distances) target(openmp)
void measure_distances_openmp(int rows, int cols, const uint8_t* mask, int* squares) {
    measure_in_bands(bands_for_team(rows), rows, cols, mask, squares);
}

}  // namespace pathology
