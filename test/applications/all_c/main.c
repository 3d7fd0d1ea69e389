#include <stdio.h>

#include "peppher.h"

static void spmv_in_main(const float* values, int nonzeros, int rows, const int* offsets, int* columns,
                         const float* x, float* y) {
    for (int row = 0; row < rows; ++row) {
        y[row] = 0;
        for (int k = offsets[row] - 1; k < offsets[row + 1] - 1 && k < nonzeros; ++k) {
            y[row] += values[k] * x[columns[k] - 1];
        }
    }
}

int main(void) {
    PEPPHER_INITIALIZE();
    double padded[2][4] = {{1, 2, 3, -1}, {4, 5, 6, -1}};
    double t[6];
    transpose(2, 3, padded[0], 4, t);
    printf("transposed %g %g %g %g %g %g\n", t[0], t[1], t[2], t[3], t[4], t[5]);

    const float values[] = {2, 3, 4};
    int offsets[] = {1, 3, 4};
    int columns[] = {1, 2, 2};
    const float x[] = {10, 100};
    float y[2];
    spmv(values, 3, 2, offsets, columns, x, y);
    printf("product %g %g\n", y[0], y[1]);
    PEPPHER_SHUTDOWN();
    return 0;
}
