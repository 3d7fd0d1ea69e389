#include "rows.hpp"

void spmv_cpu(int rows, int /*cols*/, int /*nnz*/, const double* values, const int* row_offsets,
              const int* col_indices, const double* x, double* y) {
    multiply_rows(0, rows, values, row_offsets, col_indices, x, y);
}
