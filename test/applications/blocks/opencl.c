#include "launch.h"

void label_opencl(int* lengths, int n, int block) {
    (void)block;
    launch("label", n, 1, (const void*[]){lengths}, 1, &n);
}

void twice_opencl(int* x, int* y, int n) {
    launch("twice", n, 2, (const void*[]){x, y}, 0, NULL);
}

void gemm_opencl(int* a, int* b, int* c, int* shapes, int m, int n, int k, int lda, int ldb, int ldc) {
    launch("gemm", m * n, 4, (const void*[]){a, b, c, shapes}, 6, (int[]){m, n, k, lda, ldb, ldc});
}

void sparse_opencl(int* values, int* offsets, int* columns, int* x, int* y, int rows, int nnz, int first) {
    launch("sparse", rows, 5, (const void*[]){values, offsets, columns, x, y}, 3, (int[]){rows, nnz, first});
}
