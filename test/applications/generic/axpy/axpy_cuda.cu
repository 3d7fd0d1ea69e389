template <typename T>
__global__ void axpy_kernel(T a, T* x, T* y, int* mark) {
    y[blockIdx.x] += a * x[blockIdx.x];
    *mark = 200 + sizeof(T);
}

template <typename T>
void axpy_cuda(int n, T a, T* x, T* y, int* mark) {
    axpy_kernel<<<n, 1>>>(a, x, y, mark);
    cudaThreadSynchronize();
}
