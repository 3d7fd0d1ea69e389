// What each component does to one element, in the part of C that C++, CUDA and OpenCL share.
#ifndef ODE_ELEMENTS_H
#define ODE_ELEMENTS_H

#ifdef __OPENCL_VERSION__
#define ELEMENT static inline void
#define IN global const double*
#define OUT global double*
#else
#include <math.h>
#ifdef __CUDACC__
#define ELEMENT __host__ __device__ inline void
#else
#define ELEMENT inline void
#endif
#define IN const double*
#define OUT double*
#endif

ELEMENT advect_at(int i, int n, double speed, IN y, OUT slope) {
    slope[i] = speed / 2 * (y[i > 0 ? i - 1 : n - 1] - y[i < n - 1 ? i + 1 : 0]);
}

ELEMENT diffuse_at(int i, int n, double rate, IN y, OUT slope) {
    slope[i] += rate * (y[i > 0 ? i - 1 : n - 1] - 2 * y[i] + y[i < n - 1 ? i + 1 : 0]);
}

ELEMENT stage_at(int i, double h, IN y, IN k, OUT stage) {
    stage[i] = y[i] + h * k[i];
}

ELEMENT advance_at(int i, double h, IN y, IN k1, IN k2, IN k3, OUT next) {
    next[i] = y[i] + h / 9 * (2 * k1[i] + 3 * k2[i] + 4 * k3[i]);
}

ELEMENT error_at(int i, double h, IN k1, IN k2, IN k3, IN k4, OUT error) {
    error[i] = h / 72 * (-5 * k1[i] + 6 * k2[i] + 8 * k3[i] - 9 * k4[i]);
}

ELEMENT scale_at(int i, double tolerance, IN y, OUT error) {
    error[i] /= tolerance * (1 + fabs(y[i]));
}

ELEMENT copy_at(int i, IN x, OUT copy) {
    copy[i] = x[i];
}

#undef ELEMENT
#undef IN
#undef OUT

#endif
