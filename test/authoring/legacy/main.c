#include <stdio.h>

#include "plate.h"

#define ROWS 5

static double grid[ROWS][COLS];
static double next[ROWS][COLS];

int main(void) {
    double box[2][3][4];
    Body bodies[2] = {{{0, 0}, 3}, {{0, 1}, 6}};
    for (int i = 0; i < ROWS * COLS; ++i) {
        grid[i / COLS][i % COLS] = next[i / COLS][i % COLS] = 10;
    }
    for (int step = 0; step < 2; ++step) {
        smooth(ROWS, grid, next);
        smooth(ROWS, next, grid);
        shift(1, bodies);
    }
    printf("grid %g, ", grid[ROWS - 1][COLS - 1]);
    count_up(2, 3, 4, box);
    shift(2, bodies);
    printf("box %g, bodies %.3g\n", box[1][1][2], bodies[1].place[1]);
    return 0;
}
