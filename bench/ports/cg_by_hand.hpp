// cg as it would be written without Tutti, with the example's loops, kernels and messages.
#pragma once

#include "solver.hpp"

namespace cg {

/// Each returns the number of iterations.
int solve_by_openmp(int team, const System& system, Halo& halo, Limits limits, Vectors& vectors);

/// Null where CUDA cannot be built.
__attribute__((weak)) int solve_by_cuda(const System& system, Halo& halo, Limits limits, double* x);

}  // namespace cg
