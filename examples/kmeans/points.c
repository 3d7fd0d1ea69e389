#include <stdint.h>

#include "kmeans.h"

/* From 0 to 65,535: the upper bits of a linear congruential generator. */
static int draw(uint64_t* state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)(*state >> 48);
}

void scatter_points(int count, int dimensions, int clouds, unsigned seed, float* points) {
    uint64_t noise = seed;
    for (long point = 0; point < count; ++point) {
        /* Each point of a cloud draws the same corner. */
        uint64_t corner = seed + 0x9e3779b97f4a7c15U * (1 + draw(&noise) % clouds);
        for (int axis = 0; axis < dimensions; ++axis) {
            const int offset = 3 * (draw(&noise) + draw(&noise)) / 2;
            points[point * dimensions + axis] = (float)(2 * draw(&corner) + offset) / 2048;
        }
    }
}
