#include "launch.h"
#include "types.h"

void spmv_opencl(const Csr* a, const int* x, int* y) {
    launch("spmv", a->rows, 5, (const void*[]){a->offsets, a->columns, a->values, x, y}, 1,
           (int[]){a->name != NULL});
}

int heat_opencl(Domain* d) {
    launch("heat", d->mesh.rows, 1, (const void*[]){d->mesh.cells}, 2, (int[]){d->mesh.cols, d->mesh.pitch});
    ++d->steps;
    return d->title == NULL;
}

void add_up_opencl(Bins b) {
    launch("add_up", b.count, 3, (const void*[]){b.ends, b.items, b.sums}, 1, &b.gain);
}
