void offset_cpu(int n, float* y) {
    for (int i = 0; i < n; ++i) {
        y[i] += BY;
    }
}
