__kernel void spmv(__global const int* offsets, __global const int* columns, __global const int* values,
                   __global const int* x, __global int* y, int has_name) {
    const int row = get_global_id(0);
    y[row] = has_name;
    for (int k = offsets[row]; k < offsets[row + 1]; ++k) {
        y[row] += values[k] * x[columns[k]];
    }
}

__kernel void heat(__global int* cells, int cols, int pitch) {
    const int row = get_global_id(0);
    for (int col = 0; col < cols; ++col) {
        cells[row * pitch + col] += 10 * row + col;
    }
}

__kernel void add_up(__global const int* ends, __global const int* items, __global int* sums, int gain) {
    const int bin = get_global_id(0);
    for (int k = bin == 0 ? 0 : ends[bin - 1]; k < ends[bin]; ++k) {
        sums[bin] += gain * items[k];
    }
}
