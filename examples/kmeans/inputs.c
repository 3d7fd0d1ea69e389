#include <stdlib.h>

#include "assign.h"
#include "kmeans.h"

/* For training and verification. With whole coordinates no variant rounds, so all break ties alike. */
void assign_inputs(int count, int dimensions, int clusters) {
    const size_t coordinates = ((size_t)count + clusters) * dimensions;
    float* points = malloc(sizeof *points * coordinates);
    int* labels = malloc(sizeof *labels * count);
    double* totals = malloc(sizeof *totals * clusters * (dimensions + 1));
    if (points != NULL && labels != NULL && totals != NULL) {
        scatter_points(count + clusters, dimensions, clusters, 1, points);
        for (size_t at = 0; at < coordinates; ++at) {
            points[at] = (float)(int)points[at];
        }
        assign(count, dimensions, clusters, points, points + (size_t)count * dimensions, labels, totals);
    }
    free(points);
    free(labels);
    free(totals);
}
