// What the variants do to the items from `first` up to `last`. Unsigned numbers wrap round, so results are
// equal on every target, however long a run lasts. Called directly, these are the reference.
#pragma once

#ifdef __CUDACC__
#define ANYWHERE __host__ __device__ inline
#else
#define ANYWHERE inline
#endif

namespace work {

/// What `smooth_add` throws if its factor is negative.
constexpr const char* refusal = "the factor is negative";

ANYWHERE void scale_add(int first, int last, unsigned factor, const unsigned* x, unsigned* y) {
    for (int item = first; item < last; ++item) {
        y[item] = 3 * y[item] + factor * x[item];
    }
}

ANYWHERE void smooth(int first, int last, int n, const unsigned* x, unsigned* y) {
    for (int item = first; item < last; ++item) {
        y[item] = item == 0 || item == n - 1 ? x[item] : x[item - 1] + 3 * x[item] + 5 * x[item + 1];
    }
}

ANYWHERE void total(int n, const unsigned* x, unsigned* sum) {
    for (int item = 0; item < n; ++item) {
        *sum += x[item];
    }
}

ANYWHERE void stamp(int first, int last, int cols, int stride, unsigned* m) {
    for (int row = first; row < last; ++row) {
        for (int col = 0; col < cols; ++col) {
            m[row * stride + col] = 5 * m[row * stride + col] + static_cast<unsigned>(row + 7 * col);
        }
    }
}

}  // namespace work
