#define ELEMENT static
#define GLOBAL
#include "elements.h"

void label_cpu(int* lengths, int n, int block) {
    (void)block;
    for (int i = 0; i < n; ++i) {
        lengths[i] = n;
    }
}

void label_omp(int* lengths, int n, int block) {
#pragma omp parallel
#pragma omp single
    label_cpu(lengths, n, block);
}

void twice_cpu(int* x, int* y, int n) {
    while (n-- > 0) {
        y[n] = 2 * x[n];
    }
}

void twice_omp(int* x, int* y, int n) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        y[i] = 2 * x[i];
    }
}

void gemm_cpu(GEMM_PARAMETERS) {
    for (int i = 0; i < m * n; ++i) {
        gemm_element(i, GEMM_ARGUMENTS);
    }
}

void gemm_omp(GEMM_PARAMETERS) {
#pragma omp parallel for
    for (int i = 0; i < m * n; ++i) {
        gemm_element(i, GEMM_ARGUMENTS);
    }
}

void sparse_cpu(SPARSE_PARAMETERS) {
    for (int i = 0; i < rows; ++i) {
        sparse_element(i, SPARSE_ARGUMENTS);
    }
}

void sparse_omp(SPARSE_PARAMETERS) {
#pragma omp parallel for
    for (int i = 0; i < rows; ++i) {
        sparse_element(i, SPARSE_ARGUMENTS);
    }
}
