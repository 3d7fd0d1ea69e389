#include "saxpy.hpp"

const char* greeting() {
    return GREETING;
}

#pragma tutti variant(saxpy) target(cpu)
void saxpy_cpu(int n, Real a, const Real* x, Real* y) {
    for (int i = 0; i < n; ++i) {
        y[i] += a * x[i];
    }
}
