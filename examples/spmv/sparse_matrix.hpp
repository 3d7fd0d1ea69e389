// Matrices in compressed sparse rows, as the spmv component takes them.
#pragma once

#include <cstdint>
#include <vector>

struct SparseMatrix {
    int rows = 0;
    int cols = 0;
    std::vector<int> row_offsets{0};
    std::vector<int> col_indices;  ///< ascending within a row
    std::vector<double> values;

    int entries() const { return row_offsets.back(); }
};

struct Entry {
    int row;
    int col;
    double value;
};

/// Entries may come in any order; those at one place are added. Zeros are kept.
SparseMatrix assemble(int rows, int cols, std::vector<Entry> entries);

/// The five-point Laplacian of a square grid. Throws std::length_error beyond 32-bit indices.
SparseMatrix laplacian(int side);

/// The block-diagonal matrix of `copies` blocks. Throws std::length_error beyond 32-bit indices.
SparseMatrix repeat_along_diagonal(const SparseMatrix& block, std::int64_t copies);
