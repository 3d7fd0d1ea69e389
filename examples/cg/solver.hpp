// Conjugate gradients with a diagonal preconditioner. Every rank makes each of these calls.
#pragma once

#include <vector>

#include "halo.hpp"
#include "system.hpp"

namespace cg {

struct Limits {
    double tolerance = 1e-8;  ///< of the residual's length, as a share of b's
    int iterations = 20000;
};

/// The same on every rank.
struct Outcome {
    enum { converged, out_of_iterations, not_positive_definite } ending;
    int iterations;
};

struct Vectors {
    explicit Vectors(int rows) : x(rows), r(rows), p(rows), q(rows) {}

    std::vector<double> x;  ///< the solution
    std::vector<double> r;
    std::vector<double> p;
    std::vector<double> q;
};

Outcome solve(const System& system, Halo& halo, Limits limits, Vectors& vectors);

/// The length of b - A x as a share of b's, found afresh on the host.
double true_residual(const System& system, Halo& halo, const std::vector<double>& x);

}  // namespace cg
