template <class T>
__global__ void add_ten_sizes(T* x) {
    *x += static_cast<T>(10 * sizeof(T));
}

template <class T>
void raise_by_cuda(T* x) {
    add_ten_sizes<<<1, 1>>>(x);
    cudaDeviceSynchronize();
}
