#include "position.h"

__kernel void transpose(__global const double* from, int width, __global double* to) {
    to[COLUMN * get_global_size(0) + ROW] = from[ROW * width + COLUMN];
}
