#pragma once

#include <complex>

struct Grid {
    Grid(int row_count, int col_count) : rows(row_count), cols(col_count) {}

    int rows;
    int cols;
};
