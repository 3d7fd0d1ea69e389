#include <omp.h>

#include <algorithm>
#include <cstdint>

#include "rows.hpp"

namespace {

/// The first row of part `index` of `parts`. A row counts as one more entry, so empty rows are shared too.
int first_row(int rows, const int* row_offsets, int parts, int index) {
    const std::int64_t work_before = (std::int64_t{row_offsets[rows]} + rows) * index / parts;
    const int* found = std::partition_point(row_offsets, row_offsets + rows, [=](const int& offset) {
        return offset + (&offset - row_offsets) < work_before;
    });
    return static_cast<int>(found - row_offsets);
}

}  // namespace

void spmv_openmp(int rows, int /*cols*/, int /*nnz*/, const double* values, const int* row_offsets,
                 const int* col_indices, const double* x, double* y) {
#pragma omp parallel
    {
        const int parts = omp_get_num_threads();
        const int part = omp_get_thread_num();
        multiply_rows(first_row(rows, row_offsets, parts, part),
                      first_row(rows, row_offsets, parts, part + 1), values, row_offsets, col_indices, x, y);
    }
}
