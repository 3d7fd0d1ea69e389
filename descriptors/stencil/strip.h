// On a device, a thread takes a few rows of one column, so that it loads each of those elements once. Threads
// are numbered along a strip of rows and on into the next, which keeps all busy whatever the matrix's shape.
#ifndef TUTTI_LIBRARY_STRIP_H
#define TUTTI_LIBRARY_STRIP_H

#include "point.h"

#define STENCIL_STRIP_ROWS 4

// Loads beyond an edge are turned back to it, so that none needs a branch. Their values go unused.
TUTTI_PORTABLE void stencil_strip(size_t thread, size_t rows, size_t cols, double centre, double neighbour,
                                  TUTTI_GLOBAL const double* __restrict in,
                                  TUTTI_GLOBAL double* __restrict out) {
    const size_t strip = thread / cols;
    const size_t col = thread - strip * cols;
    const size_t top = strip * STENCIL_STRIP_ROWS;
    if (top >= rows) {
        return;
    }
    const size_t to_left = col > 0 ? 1 : 0;
    const size_t to_right = col + 1 < cols ? 1 : 0;

    double column[STENCIL_STRIP_ROWS + 2];
    double left[STENCIL_STRIP_ROWS];
    double right[STENCIL_STRIP_ROWS];
    size_t at = top * cols + col;
    column[0] = in[top > 0 ? at - cols : at];
#pragma unroll
    for (int i = 0; i < STENCIL_STRIP_ROWS; ++i) {
        column[i + 1] = in[at];
        left[i] = in[at - to_left];
        right[i] = in[at + to_right];
        at += top + i + 1 < rows ? cols : 0;
    }
    column[STENCIL_STRIP_ROWS + 1] = in[at];

#pragma unroll
    for (int i = 0; i < STENCIL_STRIP_ROWS; ++i) {
        const size_t row = top + i;
        const double inner =
            stencil_point(centre, neighbour, column[i + 1], column[i], column[i + 2], left[i], right[i]);
        if (row < rows) {
            out[row * cols + col] =
                to_left + to_right == 2 && row > 0 && row + 1 < rows ? inner : column[i + 1];
        }
    }
}

#endif
