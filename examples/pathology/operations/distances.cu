// Exact, by columns and then by rows. Each thread searches outwards until nothing nearer can come, which in a
// nucleus takes a few steps, and keeps every thread's reads next to its neighbour's.
#include "launch.cuh"
#include "operations.hpp"

namespace pathology {
namespace {

using std::int16_t;
using std::uint8_t;

__global__ void measure_columns(int rows, int cols, const uint8_t* __restrict__ mask,
                                int16_t* __restrict__ heights) {
    if (const int at = item(); at < rows * cols) {
        const int to_edge = min(at / cols + 1, rows - at / cols);
        int height = 0;
        while (height < to_edge && mask[at - height * cols] != 0 && mask[at + height * cols] != 0) {
            ++height;
        }
        heights[at] = height;
    }
}

__global__ void measure_rows(int rows, int cols, const int16_t* __restrict__ heights,
                             int* __restrict__ squares) {
    if (const int at = item(); at < rows * cols) {
        // The edge's own distance keeps the search inside the row.
        const int nearest = min(static_cast<int>(heights[at]), min(at % cols + 1, cols - at % cols));
        int best = nearest * nearest;
        for (int step = 1; step * step < best; ++step) {
            const int height =
                min(static_cast<int>(heights[at - step]), static_cast<int>(heights[at + step]));
            best = min(best, step * step + height * height);
        }
        squares[at] = best;
    }
}

}  // namespace

#pragma tutti variant(measure_distances) target(cuda) async
void measure_distances_cuda(int rows, int cols, const uint8_t* mask, int* squares) {
    auto* heights = tutti::scratch<int16_t>(1UL * rows * cols);
    launch(measure_columns, rows * cols, rows, cols, mask, heights);
    launch(measure_rows, rows * cols, rows, cols, heights, squares);
}

}  // namespace pathology
