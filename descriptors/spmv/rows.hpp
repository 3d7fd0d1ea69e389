// What the variants of spmv share: the host's loop, and how a device spreads a row over its threads.
#pragma once

#include <cstdint>

inline void multiply_rows(int first, int last, const double* values, const int* row_offsets,
                          const int* col_indices, const double* x, double* y) {
    for (int row = first; row < last; ++row) {
        double sum = 0;
        for (int entry = row_offsets[row]; entry < row_offsets[row + 1]; ++entry) {
            sum += values[entry] * x[col_indices[entry]];
        }
        y[row] = sum;
    }
}

/// A power of two, up to a warp, that leaves each lane of a mean row two to four entries.
inline int lanes_per_row(int rows, int nnz) {
    int lanes = 1;
    while (lanes < 32 && std::int64_t{rows} * lanes * 4 < nnz) {
        lanes *= 2;
    }
    return lanes;
}
