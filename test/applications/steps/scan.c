#include <tutti/opencl.h>

#ifndef BLOCK
#define BLOCK 1
#endif

void scan_c(int n, const int* x, int* sums) {
    const tutti_kernel_argument count = tutti_kernel_value(&n, sizeof n);
    const tutti_kernel_argument totals = tutti_kernel_buffer(tutti_scratch((n / BLOCK + 1) * sizeof(int)));
    const tutti_kernel_argument first[] = {count, tutti_kernel_buffer(x),
                                           tutti_kernel_local(BLOCK * sizeof(int)), tutti_kernel_buffer(sums),
                                           totals};
    const tutti_kernel_argument second[] = {count, totals, tutti_kernel_buffer(sums)};
    const tutti_grid grid = {1, {n}, {BLOCK}};
    if (tutti_opencl_launch("scan_groups", grid, first, 5)) {
        tutti_opencl_launch("add_totals", grid, second, 3);
    }
}
