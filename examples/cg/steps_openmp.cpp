#include <omp.h>
#include <tutti/variant.h>

#include <algorithm>

#include "loops.hpp"
#include "steps.hpp"

namespace cg {
namespace {

Share own_share(int rows) {
    return share_of(rows, omp_get_thread_num(), omp_get_num_threads());
}

/// Threads' sums are added in order, which gives the same bits every time. An OpenMP reduction would not.
template <class Loop>
Sums sum_in_parallel(int rows, const Loop& loop) {
    const int most_threads = omp_get_max_threads();
    Sums* partials = tutti::scratch<Sums>(most_threads);
    std::fill_n(partials, most_threads, Sums{});
#pragma omp parallel
    partials[omp_get_thread_num()] = loop(own_share(rows));
    Sums sums{};
    for (int thread = 0; thread < most_threads; ++thread) {
        sums = {sums[0] + partials[thread][0], sums[1] + partials[thread][1]};
    }
    return sums;
}

}  // namespace

#pragma tutti variant(start) target(openmp)
void start_openmp(int rows, const double* b, const double* scaling, double* x, double* r, double* p,
                  double* products) {
    const auto loop = [=](Share share) { return start_rows(share, b, scaling, x, r, p); };
    std::ranges::copy(sum_in_parallel(rows, loop), products);
}

#pragma tutti variant(pack) target(openmp)
void pack_openmp(int count, int /*rows*/, const int* indices, const double* p, double* outbox) {
#pragma omp parallel for
    for (int at = 0; at < count; ++at) {
        outbox[at] = p[indices[at]];
    }
}

#pragma tutti variant(multiply) target(openmp)
void multiply_openmp(const Matrix& a, const double* p, const double* inbox, double* q, double* p_q) {
    const auto loop = [=](Share share) { return Sums{multiply_rows(share, a, p, inbox, q), 0}; };
    *p_q = sum_in_parallel(a.rows, loop)[0];
}

#pragma tutti variant(advance) target(openmp)
void advance_openmp(int rows, double alpha, const double* p, const double* q, const double* scaling,
                    double* x, double* r, double* products) {
    const auto loop = [=](Share share) { return advance_rows(share, alpha, p, q, scaling, x, r); };
    std::ranges::copy(sum_in_parallel(rows, loop), products);
}

#pragma tutti variant(turn) target(openmp)
void turn_openmp(int rows, double beta, const double* r, const double* scaling, double* p) {
#pragma omp parallel
    turn_rows(own_share(rows), beta, r, scaling, p);
}

}  // namespace cg
