#include "ray.h"

#pragma tutti variant(trace) launch(n) group(64) when(levels >= 3)
__kernel void trace(int n, int levels, double spacing, __global const double* air, double source_height,
                    double step_seconds, int most_steps, __global const double* directions,
                    __global const int* expected_steps, __global double* ends) {
    const long ray = get_global_id(0);
    if (ray < n) {
        trace_ray(levels, spacing, air, source_height, step_seconds, most_steps, directions + 3 * ray,
                  ends + end_columns * ray);
    }
}
