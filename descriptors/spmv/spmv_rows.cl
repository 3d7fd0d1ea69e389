// `lanes` work-items share each row. A row that is long for so few is set aside, and the whole work-group
// then takes it together.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define GROUP 128
#define MOST_ENTRIES_PER_LANE 32

// Unsigned, because a step past the last entry may exceed INT_MAX.
double partial_sum(uint first, uint end, uint step, __global const double* values,
                   __global const int* col_indices, __global const double* x) {
    double sum = 0;
    for (uint entry = first; entry < end; entry += step) {
        sum += values[entry] * x[col_indices[entry]];
    }
    return sum;
}

double add_up(__local const double* sums, uint count) {
    double total = 0;
    for (uint i = 0; i < count; ++i) {
        total += sums[i];
    }
    return total;
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void spmv_rows(
    uint rows, uint lanes, __global const double* values, __global const int* row_offsets,
    __global const int* col_indices, __global const double* x, __global double* y) {
    __local double sums[GROUP];
    __local uint long_rows[GROUP];
    __local uint long_row_count;
    const uint item = get_local_id(0);
    if (item == 0) {
        long_row_count = 0;
    }

    // Items past the last row go on with an empty one: the barriers need them.
    const uint row = get_group_id(0) * (GROUP / lanes) + item / lanes;
    const uint lane = item % lanes;
    const uint begin = row < rows ? row_offsets[row] : 0;
    const uint end = row < rows ? row_offsets[row + 1] : 0;
    const bool is_long = end - begin > lanes * MOST_ENTRIES_PER_LANE;
    sums[item] = partial_sum(begin + lane, is_long ? begin : end, lanes, values, col_indices, x);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane == 0 && row < rows) {
        if (is_long) {
            long_rows[atomic_inc(&long_row_count)] = row;
        } else {
            y[row] = add_up(sums + item, lanes);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint count = long_row_count;
    for (uint index = 0; index < count; ++index) {
        const uint long_row = long_rows[index];
        sums[item] = partial_sum(row_offsets[long_row] + item, row_offsets[long_row + 1], GROUP, values,
                                 col_indices, x);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item == 0) {
            y[long_row] = add_up(sums, GROUP);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
