#pragma once

#include "real.hpp"

#pragma tutti interface inout(y[n]) in(x[n])range(n : 1, 4096) split(n)
void saxpy(int n, Real a, const Real* x, Real* y);
