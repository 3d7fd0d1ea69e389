#include "trace.hpp"

#pragma tutti variant(trace) target(cpu) when(levels >= 3)
void trace_cpu(int n, int levels, double spacing, const double* air, double source_height,
               double step_seconds, int most_steps, const double* directions, const int* /*expected_steps*/,
               double* ends) {
    for (long ray = 0; ray < n; ++ray) {
        trace_ray(levels, spacing, air, source_height, step_seconds, most_steps, directions + 3 * ray,
                  ends + end_columns * ray);
    }
}

// Even a short ray takes microseconds, so threads can afford to take them one by one.
#pragma tutti variant(trace) target(openmp) when(levels >= 3)
void trace_openmp(int n, int levels, double spacing, const double* air, double source_height,
                  double step_seconds, int most_steps, const double* directions,
                  const int* /*expected_steps*/, double* ends) {
#pragma omp parallel for schedule(dynamic)
    for (long ray = 0; ray < n; ++ray) {
        trace_ray(levels, spacing, air, source_height, step_seconds, most_steps, directions + 3 * ray,
                  ends + end_columns * ray);
    }
}
