/* kmeans as an OpenMP programmer would write it, with the example's loops, in one parallel region. */
#include <omp.h>
#include <stdlib.h>

#include "kmeans.h"
#include "nearest.h"

int cluster_by_openmp(int team, int count, int dimensions, int clusters, int most_rounds, const float* points,
                      float* centres, int* labels, double* totals) {
    const long stride = padded_totals(dimensions, clusters);
    double* partials = malloc(sizeof *partials * stride * team);
    int rounds = 0;
    int has_moved = partials != NULL;
#pragma omp parallel num_threads(team)
    {
        const long thread = omp_get_thread_num();
        const int threads = omp_get_num_threads();
        while (has_moved && rounds < most_rounds) {
            assign_between(count * thread / threads, count * (thread + 1) / threads, dimensions, clusters,
                           points, centres, labels, partials + thread * stride);
#pragma omp barrier
#pragma omp for
            for (int entry = 0; entry < clusters * (dimensions + 1); ++entry) {
                totals[entry] = sum_of_threads(threads, stride, partials + entry);
            }
#pragma omp master
            {
                has_moved = move_centres(dimensions, clusters, totals, centres);
                ++rounds;
            }
#pragma omp barrier
        }
    }
    free(partials);
    return rounds;
}
