// Each value of BLOCK must launch its own kernel, though both kernels have this name.
__global__ void add_block(int* x) {
    *x += 2000 * BLOCK;
}

void step_cuda(int* x) {
    add_block<<<1, 1>>>(x);
    cudaDeviceSynchronize();
}
