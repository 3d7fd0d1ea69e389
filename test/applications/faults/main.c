#include <stdio.h>

#include "fault.h"
/* After the type that it names. */
#include "components.hpp"

enum { size = 1000, rows = 3, cols = 4, stride = 6 };

int main(int argc, char** argv) {
    static real x[size], y[size], sums[size];
    for (int i = 0; i < size; ++i) {
        x[i] = 1;
        y[i] = (real)i;
    }
    for (int call = 0; call < 5; ++call) {
        add(size, x, y, sums);
    }
    int grid[rows * stride] = {0};
    const long count = number(rows, cols, stride, grid);
    printf("y[5] = %g, sums[999] = %g, count = %ld, grid[1][2] = %d\n", y[5], sums[999], count,
           grid[stride + 2]);
    for (int word = 1; word < argc; ++word) {
        printf("argument: %s\n", argv[word]);
    }
    return has_fault("status") ? 3 : 0;
}
