// The steps' loops on the host, each over one thread's share of the rows.
#pragma once

#include <array>

#include "steps.hpp"

namespace cg {

struct Share {
    long first;
    long end;
};

inline Share share_of(long count, int part, int parts) {
    return {count * part / parts, count * (part + 1) / parts};
}

using Sums = std::array<double, 2>;

inline Sums start_rows(Share share, const double* b, const double* scaling, double* x, double* r, double* p) {
    Sums sums{};
    for (long row = share.first; row < share.end; ++row) {
        x[row] = 0;
        r[row] = b[row];
        p[row] = b[row] * scaling[row];
        sums[r_z] += r[row] * p[row];
        sums[r_r] += r[row] * r[row];
    }
    return sums;
}

inline double multiply_rows(Share share, Matrix a, const double* p, const double* inbox, double* q) {
    double p_q = 0;
    for (long row = share.first; row < share.end; ++row) {
        double sum = 0;
        for (int entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry) {
            const int column = a.columns[entry];
            sum += a.values[entry] * (column < a.rows ? p[column] : inbox[column - a.rows]);
        }
        q[row] = sum;
        p_q += p[row] * sum;
    }
    return p_q;
}

inline Sums advance_rows(Share share, double alpha, const double* p, const double* q, const double* scaling,
                         double* x, double* r) {
    Sums sums{};
    for (long row = share.first; row < share.end; ++row) {
        x[row] += alpha * p[row];
        const double residual = r[row] -= alpha * q[row];
        sums[r_z] += residual * residual * scaling[row];
        sums[r_r] += residual * residual;
    }
    return sums;
}

inline void turn_rows(Share share, double beta, const double* r, const double* scaling, double* p) {
    for (long row = share.first; row < share.end; ++row) {
        p[row] = r[row] * scaling[row] + beta * p[row];
    }
}

}  // namespace cg
