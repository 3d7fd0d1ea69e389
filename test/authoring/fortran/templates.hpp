#pragma once
#include <complex>

namespace algebra {
#pragma tutti interface inout(x[n]) instances(float; std::complex<double>; int; unsigned)
template <class T>
void grow(int n, const T& by, T* x);

#pragma tutti interface
template <class T>
T same(T x);

#pragma tutti variant(same)
template <class T>
T same_cpu(T x) {
    return x;
}
}  // namespace algebra
