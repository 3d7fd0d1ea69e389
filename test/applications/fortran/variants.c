#include <stddef.h>

void saxpy_cpu(int n, float a, const float* x, float* y) {
    for (int i = 0; i < n; ++i) {
        y[i] += a * x[i];
    }
}

void number_cpu(size_t m, size_t n, float* c) {
    for (size_t row = 0; row < m; ++row) {
        for (size_t col = 0; col < n; ++col) {
            c[row * n + col] = (float)(10 * (row + 1) + col + 1);
        }
    }
}

float total_cpu(int n, const float* x) {
    float sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += x[i];
    }
    return sum;
}
