#pragma once

#include "../../examples/spmv/sparse_matrix.hpp"
#include "components.hpp"

/// The operands of y = A x, with x[j] = 1 + (j mod 7) / 8. They start on the host, and being Tutti's
/// containers, they then stay wherever the last call ran.
struct Product {
    explicit Product(const SparseMatrix& matrix)
        : rows(matrix.rows),
          cols(matrix.cols),
          entries(matrix.entries()),
          values(matrix.values.begin(), matrix.values.end()),
          row_offsets(matrix.row_offsets.begin(), matrix.row_offsets.end()),
          col_indices(matrix.col_indices.begin(), matrix.col_indices.end()),
          x(cols),
          y(rows) {
        auto elements = x.write();
        for (int j = 0; j < cols; ++j) {
            elements[j] = 1 + (j % 7) / 8.0;
        }
    }

    /// May return before the calls have run; `y.read()` waits for them.
    void iterate(int iterations) {
        for (int iteration = 0; iteration < iterations; ++iteration) {
            spmv(rows, cols, entries, values, row_offsets, col_indices, x, y);
        }
    }

    int rows;
    int cols;
    int entries;
    tutti::Vector<double> values;
    tutti::Vector<int> row_offsets;
    tutti::Vector<int> col_indices;
    tutti::Vector<double> x;
    tutti::Vector<double> y;
};
