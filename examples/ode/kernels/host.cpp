#include <algorithm>
#include <cmath>

#include "elements.h"

namespace {

template <auto element, class... Arguments>
void in_turn(int n, Arguments... arguments) {
    for (int i = 0; i < n; ++i) {
        element(i, arguments...);
    }
}

template <auto element, class... Arguments>
void in_parallel(int n, Arguments... arguments) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        element(i, arguments...);
    }
}

}  // namespace

void ode_norm_cpu(int n, const double* x, double* norm) {
    double largest = 0;
    for (int i = 0; i < n; ++i) {
        largest = std::max(largest, std::abs(x[i]));
    }
    *norm = largest;
}

void ode_norm_openmp(int n, const double* x, double* norm) {
    double largest = 0;
#pragma omp parallel for reduction(max : largest)
    for (int i = 0; i < n; ++i) {
        largest = std::max(largest, std::abs(x[i]));
    }
    *norm = largest;
}

void ode_advect_cpu(int n, double speed, const double* y, double* slope) {
    in_turn<advect_at>(n, n, speed, y, slope);
}

void ode_advect_openmp(int n, double speed, const double* y, double* slope) {
    in_parallel<advect_at>(n, n, speed, y, slope);
}

void ode_diffuse_cpu(int n, double rate, const double* y, double* slope) {
    in_turn<diffuse_at>(n, n, rate, y, slope);
}

void ode_diffuse_openmp(int n, double rate, const double* y, double* slope) {
    in_parallel<diffuse_at>(n, n, rate, y, slope);
}

void ode_stage_cpu(int n, double h, const double* y, const double* k, double* stage) {
    in_turn<stage_at>(n, h, y, k, stage);
}

void ode_stage_openmp(int n, double h, const double* y, const double* k, double* stage) {
    in_parallel<stage_at>(n, h, y, k, stage);
}

void ode_advance_cpu(int n, double h, const double* y, const double* k1, const double* k2, const double* k3,
                     double* next) {
    in_turn<advance_at>(n, h, y, k1, k2, k3, next);
}

void ode_advance_openmp(int n, double h, const double* y, const double* k1, const double* k2,
                        const double* k3, double* next) {
    in_parallel<advance_at>(n, h, y, k1, k2, k3, next);
}

void ode_error_cpu(int n, double h, const double* k1, const double* k2, const double* k3, const double* k4,
                   double* error) {
    in_turn<error_at>(n, h, k1, k2, k3, k4, error);
}

void ode_error_openmp(int n, double h, const double* k1, const double* k2, const double* k3, const double* k4,
                      double* error) {
    in_parallel<error_at>(n, h, k1, k2, k3, k4, error);
}

void ode_scale_cpu(int n, double tolerance, const double* y, double* error) {
    in_turn<scale_at>(n, tolerance, y, error);
}

void ode_scale_openmp(int n, double tolerance, const double* y, double* error) {
    in_parallel<scale_at>(n, tolerance, y, error);
}

void ode_copy_cpu(int n, const double* x, double* copy) {
    in_turn<copy_at>(n, x, copy);
}

void ode_copy_openmp(int n, const double* x, double* copy) {
    in_parallel<copy_at>(n, x, copy);
}
