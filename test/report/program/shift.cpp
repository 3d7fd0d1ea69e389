void shift_cpu(int n, float* x) {
    for (int i = 0; i < n; ++i) {
        x[i] += 1;
    }
}
