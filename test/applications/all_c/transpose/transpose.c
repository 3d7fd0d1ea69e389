#include <stddef.h>

int get_omp_num_threads(void);

static void transpose_by_rows(size_t rows, size_t cols, const double* restrict from, int width, double* to) {
    for (size_t i = 0; i < rows * cols; ++i) {
        to[i % cols * rows + i / cols] = from[i / cols * width + i % cols];
    }
}

void transpose_threaded(size_t rows, size_t cols, double* from, int width, double* to) {
#pragma omp parallel for num_threads(get_omp_num_threads())
    for (size_t i = 0; i < rows * cols; ++i) {
        to[i] = from[i % rows * width + i / rows];
    }
}
