#include "solver.hpp"

#include <tutti/region.h>

#include <cmath>

#include "loops.hpp"
#include "steps.hpp"

namespace cg {
namespace {

/// If p is on a GPU, it stays there. Only what is sent comes to the host, and only what is received goes
/// back.
void exchange_ghosts(Halo& halo, int rows, const double* p) {
    pack(static_cast<int>(halo.indices.size()), rows, halo.indices.data(), p, halo.outbox.data());
    tutti::fetch(halo.outbox.data(), halo.outbox.size());
    tutti::modify(halo.inbox.data(), halo.inbox.size());
    halo.exchange();
}

Outcome iterate(const System& system, Halo& halo, Limits limits, Vectors& vectors) {
    const Matrix a = system.matrix();
    const double* scaling = system.scaling.data();
    auto& [x, r, p, q] = vectors;

    // The sums are not in the region, so a call that makes one has finished when it returns.
    double products[2];
    start(a.rows, system.b.data(), scaling, x.data(), r.data(), p.data(), products);
    sum_over_ranks(products, 2);
    const double small_enough = limits.tolerance * limits.tolerance * products[r_r];

    for (int done = 0; done < limits.iterations; ++done) {
        if (halo.has_neighbours()) {
            exchange_ghosts(halo, a.rows, p.data());
        }
        double p_q = 0;
        multiply(a, p.data(), halo.inbox.data(), q.data(), &p_q);
        sum_over_ranks(&p_q, 1);
        if (p_q <= 0) {
            return {Outcome::not_positive_definite, done};
        }
        const double old_r_z = products[r_z];
        advance(a.rows, old_r_z / p_q, p.data(), q.data(), scaling, x.data(), r.data(), products);
        sum_over_ranks(products, 2);
        if (products[r_r] < small_enough) {
            return {Outcome::converged, done + 1};
        }
        turn(a.rows, products[r_z] / old_r_z, r.data(), scaling, p.data());
    }
    return {Outcome::out_of_iterations, limits.iterations};
}

}  // namespace

Outcome solve(const System& system, Halo& halo, Limits limits, Vectors& vectors) {
    auto& [x, r, p, q] = vectors;
    const tutti::Region region(system.offsets, system.columns, system.values, system.scaling, system.b,
                               halo.indices, halo.outbox, halo.inbox, x, r, p, q);
    const Outcome outcome = iterate(system, halo, limits, vectors);
    // Only x need come home.
    for (std::vector<double>* work : {&r, &p, &q}) {
        tutti::discard(work->data(), work->size());
    }
    return outcome;
}

double true_residual(const System& system, Halo& halo, const std::vector<double>& x) {
    for (std::size_t at = 0; at < halo.indices.size(); ++at) {
        halo.outbox[at] = x[halo.indices[at]];
    }
    halo.exchange();
    std::vector<double> product(x.size());
    multiply_rows({0, system.rows()}, system.matrix(), x.data(), halo.inbox.data(), product.data());
    double squares[2] = {};
    for (std::size_t row = 0; row < x.size(); ++row) {
        squares[0] += (system.b[row] - product[row]) * (system.b[row] - product[row]);
        squares[1] += system.b[row] * system.b[row];
    }
    sum_over_ranks(squares, 2);
    return std::sqrt(squares[0] / squares[1]);
}

}  // namespace cg
