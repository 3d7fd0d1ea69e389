#ifndef KMEANS_KMEANS_H
#define KMEANS_KMEANS_H

#ifdef __cplusplus
extern "C" {
#endif

/* Points in overlapping clouds, with coordinates from 0 to 160. The same on every machine. */
void scatter_points(int count, int dimensions, int clouds, unsigned seed, float* points);

/* Moves each centre to the mean of its points, if it has any, and says whether one moved. */
int move_centres(int dimensions, int clusters, const double* totals, float* centres);

/* Improves the centres until none moves, and returns the number of rounds. `totals` is as for `assign`. */
int cluster(int count, int dimensions, int clusters, int most_rounds, const float* points, float* centres,
            int* labels, double* totals);

#ifdef __cplusplus
}
#endif

#endif
