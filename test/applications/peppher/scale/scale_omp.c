#include <omp.h>

typedef float real;

extern int get_omp_num_threads();

void scale_omp(real* __restrict__ values, const unsigned size, real factor, int* marks) {
#pragma omp parallel for num_threads(get_omp_num_threads())
    for (unsigned i = 0; i < size; ++i) {
        values[i] *= factor;
    }
    marks[0] = get_omp_num_threads() == omp_get_max_threads() ? 2 : -2;
}
