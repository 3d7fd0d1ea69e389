#pragma once

typedef struct {
    float place[2];
    float mass;
} Body;

#pragma tutti interface in(from[rows])inout(to[rows][COLS]) range(rows : 1, 200)
void smooth(int rows, double from[][COLS], double (*to)[COLS]);

#pragma tutti interface out(box)
void count_up(int planes, int rows, int cols, double box[planes][rows][cols]);

#pragma tutti interface inout(bodies[n]) range(n : 1, 1000)
void shift(int n, Body* bodies);
