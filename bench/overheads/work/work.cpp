#include <omp.h>

#include "../variants.hpp"

// Never inlined, so that Tutti and the baselines run the same machine code.
[[gnu::noinline]] void work_cpu(int passes, int n, double* x) {
    for (int pass = 0; pass < passes; ++pass) {
        for (int i = 0; i < n; ++i) {
            x[i] = x[i] * 0.5 + 1;
        }
    }
}

void work_openmp(int passes, int n, double* x) {
#pragma omp parallel
    {
        const int threads = omp_get_num_threads();
        const int thread = omp_get_thread_num();
        if (thread == 0 && threads > largest_team) {
            largest_team = threads;
        }
        // Whole cache lines, so that no two threads share one.
        const auto start = [&](int index) { return index == threads ? n : n / 8 * index / threads * 8; };
        work_cpu(passes, start(thread + 1) - start(thread), x + start(thread));
    }
}
