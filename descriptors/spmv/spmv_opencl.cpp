#include <cstddef>

#include "../common/opencl.hpp"
#include "../common/sizes.hpp"
#include "rows.hpp"

void spmv_opencl(int rows, int /*cols*/, int nnz, const double* values, const int* row_offsets,
                 const int* col_indices, const double* x, double* y) {
    using namespace tutti::library;
    if (rows == 0) {
        return;
    }
    constexpr std::size_t group = 128;  // GROUP in spmv_rows.cl
    const int lanes = lanes_per_row(rows, nnz);
    enqueue("spmv_rows", line_of(divide_up(rows, group / lanes), group), rows, lanes, values, row_offsets,
            col_indices, x, y);
}
