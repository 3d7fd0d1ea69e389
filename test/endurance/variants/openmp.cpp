#include <omp.h>

#define NAMED(interface) interface##_openmp

template <auto Work, class... Arguments>
static void spread(int items, Arguments... arguments) {
#pragma omp parallel
    Work(items * omp_get_thread_num() / omp_get_num_threads(),
         items * (omp_get_thread_num() + 1) / omp_get_num_threads(), arguments...);
}

#include "common.hpp"

void scale_add_openmp(int n, double factor, const unsigned* x, unsigned* y) {
    spread<work::scale_add>(n, static_cast<unsigned>(factor), x, y);
}

void total_openmp(int n, const unsigned* x, unsigned* sum) {
    unsigned all = 0;
#pragma omp parallel for reduction(+ : all)
    for (int item = 0; item < n; ++item) {
        all += x[item];
    }
    *sum += all;
}
