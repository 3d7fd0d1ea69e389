#include <tutti/opencl.hpp>

#ifndef BLOCK
#define BLOCK 1
#endif

void scan_cxx(int n, const int* x, int* sums) {
    int* totals = tutti::scratch<int>((n + BLOCK - 1) / BLOCK);
    tutti::opencl_launch("scan_groups", n, BLOCK, n, x, tutti::local<int>(BLOCK), sums, totals);
    tutti::opencl_launch("add_totals", n, BLOCK, n, totals, sums);
}
