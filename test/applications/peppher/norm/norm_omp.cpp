#ifndef _OPENMP
#error "an OpenMP variant is compiled with OpenMP, whatever its flags"
#endif

typedef float real;

extern "C" void norm_omp(const real* values, int size, real* result) {
    real sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < size; ++i) {
        sum += values[i] * values[i];
    }
    *result = sum;
}
