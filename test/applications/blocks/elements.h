/* What each interface does for element i. Every target shares it, after defining ELEMENT and GLOBAL. */
#define GEMM_PARAMETERS                                                                                     \
    GLOBAL int *A, GLOBAL int *B, GLOBAL int *C, GLOBAL int *shapes, int m, int n, int k, int lda, int ldb, \
        int ldc
#define GEMM_ARGUMENTS A, B, C, shapes, m, n, k, lda, ldb, ldc
#define SPARSE_PARAMETERS                                                                                 \
    GLOBAL int *values, GLOBAL int *offsets, GLOBAL int *columns, GLOBAL int *x, GLOBAL int *y, int rows, \
        int nnz, int first
#define SPARSE_ARGUMENTS values, offsets, columns, x, y, rows, nnz, first

ELEMENT void gemm_element(int i, GEMM_PARAMETERS) {
    int sum = 0;
    for (int j = 0; j < k; ++j) {
        sum += A[i / n * lda + j] * B[j * ldb + i % n];
    }
    C[i / n * ldc + i % n] = sum;
    shapes[i] = 100 * m + 10 * n + k;
}

ELEMENT void sparse_element(int i, SPARSE_PARAMETERS) {
    int sum = 0;
    for (int j = offsets[i] - first; j < offsets[i + 1] - first; ++j) {
        sum += values[j] * x[columns[j] - first];
    }
    y[i] = 100 * sum + 10 * rows + nnz;
}
