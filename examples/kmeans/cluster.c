#include <tutti/region.h>

#include "assign.h"
#include "kmeans.h"

int move_centres(int dimensions, int clusters, const double* totals, float* centres) {
    int has_moved = 0;
    for (long one = 0; one < clusters; ++one) {
        const double* total = totals + one * (dimensions + 1);
        float* centre = centres + one * dimensions;
        for (int axis = 0; total[dimensions] > 0 && axis < dimensions; ++axis) {
            const float mean = (float)(total[axis] / total[dimensions]);
            has_moved |= mean != centre[axis];
            centre[axis] = mean;
        }
    }
    return has_moved;
}

int cluster(int count, int dimensions, int clusters, int most_rounds, const float* points, float* centres,
            int* labels, double* totals) {
    const size_t centre_bytes = sizeof *centres * clusters * dimensions;
    const size_t total_bytes = sizeof *totals * clusters * (dimensions + 1);

    /* In the region, the points go to a GPU once, and the labels come back once, at its end. */
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, points, sizeof *points * count * dimensions);
    tutti_region_add(region, labels, sizeof *labels * count);
    tutti_region_add(region, centres, centre_bytes);
    tutti_region_add(region, totals, total_bytes);

    int rounds = 0;
    for (int has_moved = 1; has_moved && rounds < most_rounds; ++rounds) {
        assign(count, dimensions, clusters, points, centres, labels, totals);
        tutti_fetch(totals, total_bytes);
        tutti_modify(centres, centre_bytes);
        has_moved = move_centres(dimensions, clusters, totals, centres);
    }
    tutti_region_end(region);
    return rounds;
}
