#include "assign.h"

#include <omp.h>
#include <tutti/variant.h>

#include "nearest.h"

#pragma tutti variant(assign) target(cpu)
void assign(int count, int dimensions, int clusters, const float* points, const float* centres, int* labels,
            double* totals) {
    assign_between(0, count, dimensions, clusters, points, centres, labels, totals);
}

#pragma tutti variant(assign) target(openmp)
void assign_openmp(int count, int dimensions, int clusters, const float* points, const float* centres,
                   int* labels, double* totals) {
    const long stride = padded_totals(dimensions, clusters);
    double* partials = tutti_scratch(sizeof *partials * stride * omp_get_max_threads());
    if (partials == NULL) {
        return; /* Tutti reports it */
    }
#pragma omp parallel
    {
        const long thread = omp_get_thread_num();
        const int threads = omp_get_num_threads();
        assign_between(count * thread / threads, count * (thread + 1) / threads, dimensions, clusters, points,
                       centres, labels, partials + thread * stride);
#pragma omp barrier
#pragma omp for nowait
        for (int entry = 0; entry < clusters * (dimensions + 1); ++entry) {
            totals[entry] = sum_of_threads(threads, stride, partials + entry);
        }
    }
}
