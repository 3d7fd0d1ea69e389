typedef float real;

static __global__ void scale_all(real* values, unsigned size, real factor, int* marks) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < size) {
        values[i] *= factor;
    }
    if (i == 0) {
        marks[0] = 3;
    }
}

void scale_cuda(real* values, unsigned size, real factor, int* marks) {
    scale_all<<<(size + 63) / 64, 64>>>(values, size, factor, marks);
    cudaThreadSynchronize();
}
