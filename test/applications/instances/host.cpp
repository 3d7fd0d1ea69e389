template <class T>
void raise_by_cpu(T* x) {
    *x += static_cast<T>(STEP * sizeof(T));
}
