#include <tutti/variant.h>

#include "trace.hpp"

__global__ void trace_rays(int n, int levels, double spacing, const double* __restrict__ air,
                           double source_height, double step_seconds, int most_steps,
                           const double* __restrict__ directions, double* __restrict__ ends) {
    const long ray = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (ray < n) {
        trace_ray(levels, spacing, air, source_height, step_seconds, most_steps, directions + 3 * ray,
                  ends + end_columns * ray);
    }
}

#pragma tutti variant(trace) target(cuda) async when(levels >= 3)
void trace_cuda(int n, int levels, double spacing, const double* air, double source_height,
                double step_seconds, int most_steps, const double* directions, const int* /*expected_steps*/,
                double* ends) {
    // Long rays are neighbours, and small blocks spread them over the multiprocessors.
    constexpr int threads = 64;
    trace_rays<<<n / threads + 1, threads, 0, tutti::cuda_stream()>>>(
        n, levels, spacing, air, source_height, step_seconds, most_steps, directions, ends);
}
