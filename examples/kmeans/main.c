/* Lloyd's k-means on generated points, of which the first are the first centres. Nothing here knows of Tutti.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kmeans.h"

static const char usage[] = "usage: kmeans [POINTS [DIMENSIONS [CLUSTERS [ROUNDS [SEED]]]]]\n";

static int number_from(const char* text, const char* name, long most) {
    char* end = NULL;
    const long number = strtol(text, &end, 10);
    if (*end != '\0' || number < 1 || number > most) {
        fprintf(stderr, "kmeans: error: %s must be a whole number from 1 to %ld, not '%s'\n%s", name, most,
                text, usage);
        exit(2);
    }
    return (int)number;
}

static void* allocate(size_t bytes) {
    void* memory = malloc(bytes);
    if (memory == NULL) {
        fprintf(stderr, "kmeans: error: there is no room for %zu bytes; ask for fewer points\n", bytes);
        exit(1);
    }
    return memory;
}

static void report(int count, int dimensions, const float* points, const float* centres, const int* labels) {
    double squares = 0;
    unsigned checksum = 0;
    for (long point = 0; point < count; ++point) {
        const float* centre = centres + (long)labels[point] * dimensions;
        for (int axis = 0; axis < dimensions; ++axis) {
            const double step = (double)points[point * dimensions + axis] - centre[axis];
            squares += step * step;
        }
        checksum = checksum * 31 + (unsigned)labels[point];
    }
    printf("mean_squared_distance %.17g\nlabel_checksum %u\n", squares / count, checksum);
}

int main(int argc, char** argv) {
    const int count = argc > 1 ? number_from(argv[1], "POINTS", 2000000000) : 100000;
    const int dimensions = argc > 2 ? number_from(argv[2], "DIMENSIONS", 4096) : 16;
    const int clusters = argc > 3 ? number_from(argv[3], "CLUSTERS", 65536) : 32;
    const int most_rounds = argc > 4 ? number_from(argv[4], "ROUNDS", 1000000000) : 50;
    const int seed = argc > 5 ? number_from(argv[5], "SEED", 1000000000) : 1;
    if (argc > 6) {
        fprintf(stderr, "kmeans: error: there are too many arguments\n%s", usage);
        return 2;
    }
    if (clusters > count) {
        fprintf(stderr, "kmeans: error: %d clusters need as many points, and there are %d\n", clusters,
                count);
        return 2;
    }
    float* points = allocate(sizeof *points * count * dimensions);
    float* centres = allocate(sizeof *centres * clusters * dimensions);
    int* labels = allocate(sizeof *labels * count);
    double* totals = allocate(sizeof *totals * clusters * (dimensions + 1));
    scatter_points(count, dimensions, clusters, (unsigned)seed, points);
    memcpy(centres, points, sizeof *centres * clusters * dimensions);

    printf("rounds %d\n", cluster(count, dimensions, clusters, most_rounds, points, centres, labels, totals));
    report(count, dimensions, points, centres, labels);
    free(points);
    free(centres);
    free(labels);
    free(totals);
    return 0;
}
