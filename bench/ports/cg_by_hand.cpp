// One parallel region. A lone rank's threads each add the partial sums, which leaves three barriers an
// iteration.
#include "cg_by_hand.hpp"

#include <omp.h>

#include "loops.hpp"

namespace cg {
namespace {

struct alignas(64) Partial {
    Sums sums;
};

/// Every thread calls this, and gets the sums over all threads and ranks. The last partial is for those.
Sums reduce(std::vector<Partial>& partials, Sums own, bool is_alone) {
    partials[omp_get_thread_num()].sums = own;
#pragma omp barrier
    Sums sums{};
    if (is_alone || omp_get_thread_num() == 0) {
        for (int thread = 0, threads = omp_get_num_threads(); thread < threads; ++thread) {
            sums = {sums[0] + partials[thread].sums[0], sums[1] + partials[thread].sums[1]};
        }
    }
    if (is_alone) {
        return sums;
    }
#pragma omp master
    {
        sum_over_ranks(sums.data(), 2);
        partials.back().sums = sums;
    }
#pragma omp barrier
    return partials.back().sums;
}

void exchange_ghosts(Halo& halo, const double* p) {
#pragma omp for
    for (std::size_t at = 0; at < halo.indices.size(); ++at) {
        halo.outbox[at] = p[halo.indices[at]];
    }
#pragma omp master
    halo.exchange();
#pragma omp barrier
}

}  // namespace

int solve_by_openmp(int team, const System& system, Halo& halo, Limits limits, Vectors& vectors) {
    const Matrix a = system.matrix();
    const bool is_alone = a.rows == system.all_rows;
    const double* scaling = system.scaling.data();
    double* x = vectors.x.data();
    double* r = vectors.r.data();
    double* p = vectors.p.data();
    double* q = vectors.q.data();
    // Two sets take turns, so that no thread overwrites a sum that another has yet to read.
    std::vector<Partial> of_residual(team + 1);
    std::vector<Partial> of_direction(team + 1);
    int iterations = 0;
#pragma omp parallel num_threads(team)
    {
        const Share share = share_of(a.rows, omp_get_thread_num(), omp_get_num_threads());
        Sums products = reduce(of_residual, start_rows(share, system.b.data(), scaling, x, r, p), is_alone);
        const double small_enough = limits.tolerance * limits.tolerance * products[r_r];
        int done = 0;
        while (done++ < limits.iterations) {
            if (halo.has_neighbours()) {
                exchange_ghosts(halo, p);
            }
            const double p_q =
                reduce(of_direction, {multiply_rows(share, a, p, halo.inbox.data(), q), 0}, is_alone)[0];
            const double old_r_z = products[r_z];
            products = reduce(of_residual, advance_rows(share, old_r_z / p_q, p, q, scaling, x, r), is_alone);
            if (products[r_r] < small_enough) {
                break;
            }
            turn_rows(share, products[r_z] / old_r_z, r, scaling, p);
#pragma omp barrier
        }
#pragma omp master
        iterations = done;
    }
    return iterations;
}

}  // namespace cg
