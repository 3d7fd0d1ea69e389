// What the variants do, on whole numbers, so that results must be equal. Called directly, these give the
// unsplit result.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define ANYWHERE __host__ __device__ inline
#else
#define ANYWHERE inline
#endif

namespace work {

/// Has an operand of every shape that can be cut, and one that goes whole.
ANYWHERE void weave(std::int64_t start, int n, int width, int pitch, const int* rows, const int* planes,
                    const int* edges, const int* all, int* columns, int* y) {
    for (int item = 0; item < n; ++item) {
        int sum =
            edges[item + 1] - 2 * edges[item] + all[(start + item) / 2] + static_cast<int>(start + item);
        for (int col = 0; col < width; ++col) {
            sum += (col + 1) * rows[item * pitch + col];
        }
        for (int element = 0; element < 6; ++element) {
            sum += element * planes[item * 6 + element];
        }
        columns[item] += sum;
        columns[n + item] -= columns[item];
        y[item] = sum;
    }
}

/// Rows near an end are copied.
ANYWHERE void blur(int rows, int cols, int reach, const int* in, int* out) {
    for (int at = 0; at < rows * cols; ++at) {
        const bool is_inside = at / cols >= reach && at / cols < rows - reach;
        out[at] =
            is_inside ? (in[at - reach * cols] + 2 * in[at] + 3 * in[at + reach * cols]) % 1009 : in[at];
    }
}

/// In place, from the values before the call. The ends are left alone.
ANYWHERE void relax(int n, int* x) {
    int before = n > 0 ? x[0] : 0;
    for (int item = 1; item < n - 1; ++item) {
        const int own = x[item];
        x[item] = (before + 2 * own + 3 * x[item + 1]) % 1009;
        before = own;
    }
}

ANYWHERE void tally(int n, const int* weights, const int* columns, int* pairs, int* y, long* sum,
                    double* least, int* most) {
    *least = 1e9;
    for (int item = 0; item < n; ++item) {
        y[item] = 3 * weights[item] + columns[item] - columns[n + item] + pairs[2L * item];
        pairs[2 * item + 1] += y[item];
        *sum += y[item];
        *least = y[item] < *least ? y[item] : *least;
        most[0] = y[item] > most[0] ? y[item] : most[0];
        most[1] = -y[item] > most[1] ? -y[item] : most[1];
    }
}

/// Also counts each entry's uses.
ANYWHERE void gather(int n, int base, int* values, const int* offsets, const int* columns, const int* x,
                     const int* b, int* y) {
    for (int row = 0; row < n; ++row) {
        y[row] = b[row];
        for (int entry = offsets[row] - base; entry < offsets[row + 1] - base; ++entry) {
            y[row] += values[entry]++ * x[columns[entry] - base];
        }
    }
}

}  // namespace work
