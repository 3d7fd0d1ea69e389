/* k-means as in a textbook, on the example's points. Takes the example's five numbers, and prints as it does.
 */
#include <stdio.h>
#include <stdlib.h>

#include "kmeans.h"

enum { most_points = 300000, most_dimensions = 40, most_clusters = 40 };

static float points[most_points * most_dimensions];
static float centres[most_clusters][most_dimensions];
static int labels[most_points];
static int dimensions;

static double distance(int point, int centre) {
    double sum = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
        const double step = (double)points[point * dimensions + axis] - centres[centre][axis];
        sum += step * step;
    }
    return sum;
}

int main(int argc, char** argv) {
    if (argc != 6) {
        return 2;
    }
    const int count = atoi(argv[1]);
    const int clusters = atoi(argv[3]);
    dimensions = atoi(argv[2]);
    scatter_points(count, dimensions, clusters, atoi(argv[5]), points);
    for (int at = 0; at < clusters * dimensions; ++at) {
        centres[at / dimensions][at % dimensions] = points[at];
    }
    int rounds = 0;
    for (int changes = 1; changes > 0 && rounds < atoi(argv[4]); ++rounds) {
        for (int point = 0; point < count; ++point) {
            labels[point] = 0;
            for (int centre = 1; centre < clusters; ++centre) {
                if (distance(point, centre) < distance(point, labels[point])) {
                    labels[point] = centre;
                }
            }
        }
        changes = 0;
        for (int at = 0; at < clusters * dimensions; ++at) {
            double sum = 0;
            int members = 0;
            for (int point = 0; point < count; ++point) {
                if (labels[point] == at / dimensions) {
                    sum += points[point * dimensions + at % dimensions];
                    ++members;
                }
            }
            float* coordinate = &centres[at / dimensions][at % dimensions];
            if (members > 0 && *coordinate != (float)(sum / members)) {
                *coordinate = (float)(sum / members);
                ++changes;
            }
        }
    }
    double squares = 0;
    unsigned checksum = 0;
    for (int point = 0; point < count; ++point) {
        squares += distance(point, labels[point]);
        checksum = checksum * 31 + labels[point];
    }
    printf("rounds %d\nmean_squared_distance %.17g\nlabel_checksum %u\n", rounds, squares / count, checksum);
    return 0;
}
