// A work-group computes a TILE x TILE block of c from slabs of a and b in local memory. Each work-item
// keeps EACH x EACH sums, SIDE apart, so that neighbouring items touch neighbouring addresses.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define SIDE 16
#define EACH 4
#define TILE (SIDE * EACH)

__kernel __attribute__((reqd_work_group_size(SIDE, SIDE, 1))) void gemm_tiles(int m, int n, int k,
                                                                              __global const double* a,
                                                                              __global const double* b,
                                                                              __global double* c) {
    __local double a_slab[TILE][SIDE + 1];  // the padding spreads a column over the memory banks
    __local double b_slab[SIDE][TILE];
    const int across = get_local_id(0);
    const int down = get_local_id(1);
    const long first_col = (long)get_group_id(0) * TILE + across;
    const long first_row = (long)get_group_id(1) * TILE + down;

    double sums[EACH][EACH] = {{0}};
    for (long depth = 0; depth < k; depth += SIDE) {
        for (int i = 0; i < EACH; ++i) {
            const long row = first_row + i * SIDE;
            const long col = first_col + i * SIDE;
            a_slab[down + i * SIDE][across] = row < m && depth + across < k ? a[row * k + depth + across] : 0;
            b_slab[down][across + i * SIDE] = col < n && depth + down < k ? b[(depth + down) * n + col] : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int p = 0; p < SIDE; ++p) {
            for (int i = 0; i < EACH; ++i) {
                for (int j = 0; j < EACH; ++j) {
                    sums[i][j] += a_slab[down + i * SIDE][p] * b_slab[p][across + j * SIDE];
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (int i = 0; i < EACH; ++i) {
        for (int j = 0; j < EACH; ++j) {
            const long row = first_row + i * SIDE;
            const long col = first_col + j * SIDE;
            if (row < m && col < n) {
                c[row * n + col] = sums[i][j];
            }
        }
    }
}
