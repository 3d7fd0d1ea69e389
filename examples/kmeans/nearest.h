/* The host's arithmetic, for one thread's share of the points. */
#ifndef KMEANS_NEAREST_H
#define KMEANS_NEAREST_H

#include <float.h>
#include <string.h>

/* Four sums side by side, which the compiler keeps in one vector register. */
static inline float squared_distance(int dimensions, const float* one, const float* other) {
    float sums[4] = {0, 0, 0, 0};
    long axis = 0;
    for (; axis + 4 <= dimensions; axis += 4) {
        for (int lane = 0; lane < 4; ++lane) {
            const float step = one[axis + lane] - other[axis + lane];
            sums[lane] += step * step;
        }
    }
    float sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; axis < dimensions; ++axis) {
        sum += (one[axis] - other[axis]) * (one[axis] - other[axis]);
    }
    return sum;
}

/* As `assign`, for the points from `first` up to `end`. */
static inline void assign_between(long first, long end, int dimensions, int clusters, const float* points,
                                  const float* centres, int* labels, double* totals) {
    memset(totals, 0, sizeof *totals * clusters * (dimensions + 1));
    for (long index = first; index < end; ++index) {
        const float* point = points + index * dimensions;
        float least = FLT_MAX;
        long nearest = 0;
        for (long cluster = 0; cluster < clusters; ++cluster) {
            const float distance = squared_distance(dimensions, point, centres + cluster * dimensions);
            nearest = distance < least ? cluster : nearest;
            least = distance < least ? distance : least;
        }
        labels[index] = (int)nearest;
        double* total = totals + nearest * (dimensions + 1);
        for (int axis = 0; axis < dimensions; ++axis) {
            total[axis] += point[axis];
        }
        total[dimensions] += 1;
    }
}

/* From one thread's totals to the next's, so that they share no cache line. */
static inline long padded_totals(int dimensions, int clusters) {
    return (long)clusters * (dimensions + 1) + 16;
}

/* Threads are added in order, which gives the same bits every time. An OpenMP reduction would not. */
static inline double sum_of_threads(int threads, long stride, const double* partials) {
    double sum = 0;
    for (int thread = 0; thread < threads; ++thread) {
        sum += partials[thread * stride];
    }
    return sum;
}

#endif
