// For matrices so small that entering a library costs more than the arithmetic.
#include <array>
#include <cstddef>

namespace {

/// `width` neighbouring elements of one row of c, whose sums stay in registers.
template <int width>
void multiply_strip(std::ptrdiff_t n, int k, const double* a_row, const double* b, double* c) {
    std::array<double, width> sums{};
    for (int p = 0; p < k; ++p) {
#pragma GCC unroll 8
        for (int j = 0; j < width; ++j) {
            sums[j] += a_row[p] * b[p * n + j];
        }
    }
    for (int j = 0; j < width; ++j) {
        c[j] = sums[j];
    }
}

}  // namespace

void gemm_loops(int m, int n, int k, const double* a, const double* b, double* c) {
    for (std::ptrdiff_t i = 0; i < m; ++i) {
        const double* a_row = a + i * k;
        double* c_row = c + i * n;
        int j = 0;
        for (; n - j >= 8; j += 8) {
            multiply_strip<8>(n, k, a_row, b + j, c_row + j);
        }
        for (; n - j >= 4; j += 4) {
            multiply_strip<4>(n, k, a_row, b + j, c_row + j);
        }
        for (; j < n; ++j) {
            multiply_strip<1>(n, k, a_row, b + j, c_row + j);
        }
    }
}
