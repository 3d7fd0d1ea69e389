#include <stdio.h>
#include <stdlib.h>

#include "types.h"

void count_preparation(const Csr* a, const int* x, int* y) {  // NOLINT(readability-non-const-parameter)
    (void)x;
    (void)y;
    if (getenv("TELL_PREPARATIONS") != NULL) {
        printf("prepared for %d\n", a->values[0]);
    }
}

void spmv_host(const Csr* a, const int* x, int* y) {
    for (int row = 0; row < a->rows; ++row) {
        y[row] = a->name != NULL;
        for (int k = a->offsets[row]; k < a->offsets[row + 1]; ++k) {
            y[row] += a->values[k] * x[a->columns[k]];
        }
    }
}

int heat_host(Domain* d) {
    for (int row = 0; row < d->mesh.rows; ++row) {
        for (int col = 0; col < d->mesh.cols; ++col) {
            d->mesh.cells[row * d->mesh.pitch + col] += 10 * row + col;
        }
    }
    d->steps += getenv("SKIP_A_STEP") != NULL ? 2 : 1;
    return d->title == NULL;
}

void add_up_host(Bins b) {
    for (int bin = 0; bin < b.count; ++bin) {
        for (int k = bin == 0 ? 0 : b.ends[bin - 1]; k < b.ends[bin]; ++k) {
            b.sums[bin] += b.gain * b.items[k];
        }
    }
}
