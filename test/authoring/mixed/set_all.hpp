#pragma once

#pragma tutti variant(set_all) target(openmp)
template <class T>
void set_all_openmp(int n, T value, T* x) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        x[i] = value;
    }
}
