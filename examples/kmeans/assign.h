/* The half of a k-means round that reads every point. */
#ifndef KMEANS_ASSIGN_H
#define KMEANS_ASSIGN_H

#ifdef __cplusplus
extern "C" {
#endif

/* Labels each point with its nearest centre, the first if there is a tie. A cluster's row of `totals` gets
 * the sum of its points, and then their number. */
#pragma tutti interface in(points[count][dimensions], centres[clusters][dimensions])
#pragma tutti interface out(labels[count], totals[clusters][dimensions + 1])
#pragma tutti interface range(count : 64, 1 << 23) range(dimensions : 2, 32) range(clusters : 2, 64)
#pragma tutti interface inputs(assign_inputs)
void assign(int count, int dimensions, int clusters, const float* points, const float* centres, int* labels,
            double* totals);

#ifdef __cplusplus
}
#endif

#endif
