template <typename T>
void axpy_cpu(int n, T a, T* x, T* y, int* mark) {
    for (int i = 0; i < n; ++i) {
        y[i] += a * x[i];
    }
    *mark = 100 + sizeof(T);
}
