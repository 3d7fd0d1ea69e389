#include "saxpy.hpp"
#include "unroll.hpp"

#ifdef THREADED
#pragma tutti variant(saxpy) target(openmp)
void saxpy_omp(int n, Real a, const Real* x, Real* y) {
#pragma omp parallel for schedule(static, chunk)
    for (int i = 0; i < n; ++i) {
        y[i] += a * x[i];
    }
}
#endif
