// Training matrices. Those of meshes and circuits have short rows of uneven length, with columns near the
// diagonal; columns scattered at random would miss the caches far more often than real ones do.
#include <algorithm>
#include <random>
#include <vector>

#include "spmv_wrapper.h"

void spmv_inputs(int rows, int nnz) {
    const double mean_length = static_cast<double>(nnz) / rows;
    if (mean_length < 2 || mean_length > 100) {
        return;
    }
    std::minstd_rand random(rows);

    // Each offset strays by up to a quarter of a mean row, so rows run from a half to one and a half of it.
    std::vector<int> row_offsets(rows + 1);
    for (int row = 1; row < rows; ++row) {
        const double stray = static_cast<double>(random() % 1024) / 2048 - 0.25;
        row_offsets[row] = static_cast<int>((row + stray) * mean_length);
    }
    row_offsets[rows] = nnz;

    // A row is three runs of neighbouring columns, as a stencil's is: on the diagonal, and to each side.
    const int longest = static_cast<int>(1.5 * mean_length) + 2;
    const int gap = std::min(rows / 8, 500);
    const int cols = std::max(rows, longest + 2 * gap);
    std::vector<int> col_indices(nnz);
    for (int row = 0; row < rows; ++row) {
        const int length = row_offsets[row + 1] - row_offsets[row];
        const int width = length + 2 * gap;
        const int first = std::clamp(row - width / 2, 0, cols - width);
        int* columns = col_indices.data() + row_offsets[row];
        for (int i = 0; i < length; ++i) {
            columns[i] = first + i + (3 * i >= length ? gap : 0) + (3 * i >= 2 * length ? gap : 0);
        }
    }

    const std::vector<double> values(nnz, 0.5);
    const std::vector<double> x(cols, 1.0);
    std::vector<double> y(rows);
    spmv(rows, cols, nnz, values, row_offsets, col_indices, x, y);
}
