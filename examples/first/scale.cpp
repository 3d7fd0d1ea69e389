void scale_cpu(int n, float factor, float* x) {
    for (int i = 0; i < n; ++i) {
        x[i] *= factor;
    }
}

void scale_openmp(int n, float factor, float* x) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        x[i] *= factor;
    }
}
