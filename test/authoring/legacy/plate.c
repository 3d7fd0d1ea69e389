#include "plate.h"

#pragma tutti variant(smooth)
void smooth(int rows, double from[][COLS], double (*to)[COLS]) {
    for (int r = 0; r < rows; ++r) {
        for (int c = 1; c < COLS; ++c) {
            to[r][c] = from[r][c - 1] + from[r][c];
        }
    }
}

#pragma tutti variant(smooth) target(openmp)
void smooth_openmp(int rows, const double from[][COLS], double to[][COLS]) {
#pragma omp parallel for
    for (int r = 0; r < rows; ++r) {
        for (int c = 1; c < COLS; ++c) {
            to[r][c] = from[r][c] + from[r][c - 1];
        }
    }
}

#pragma tutti variant(count_up)
void count_up(int planes, int rows, int cols, double box[planes][rows][cols]) {
    for (int i = 0; i < planes * rows * cols; ++i) {
        box[i / cols / rows][i / cols % rows][i % cols] = i;
    }
}

#pragma tutti variant(shift)
void shift(int n, Body* bodies) {
    for (int i = 0; i < n; ++i) {
        bodies[i].place[1] += bodies[i].mass / 3;
    }
}

#pragma tutti variant(shift) target(openmp)
void shift_openmp(int n, Body* bodies) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        bodies[i].place[1] += bodies[i].mass * 0.333333F;
    }
}
