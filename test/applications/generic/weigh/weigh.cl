__kernel void weigh(__global float* table, __global float* weights, __global float* sums,
                    __global float* total, int rows, int cols) {
    for (int row = 0; row < rows; ++row) {
        sums[row] = 0;
        for (int i = 0; i < cols; ++i) {
            sums[row] += table[row * cols + i] * weights[i];
        }
        *total += sums[row];
    }
}
