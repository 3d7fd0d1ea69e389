#include "middle_wrapper.h"
#include "shapes.h"

static __global__ void scale_and_add(int* x, int factor, int term) {
    x[blockIdx.x] = factor * x[blockIdx.x] + term;
}

void inner_cuda(int n, int* x) {
    scale_and_add<<<n, 1>>>(x, 10, 6);
    cudaDeviceSynchronize();
}

void outer_cuda(int n, int* x) {
    middle(n, x);
    scale_and_add<<<1, 1>>>(x, -1, 0);
    cudaDeviceSynchronize();
}

void pick_cuda(int n, int* chosen) {
    scale_and_add<<<1, 1>>>(chosen, 0, 6000 + n);
    cudaDeviceSynchronize();
}

double volume_cuda(Vector3 box, int* cells, int rounds) {
    scale_and_add<<<box.x * box.y * box.z, 1>>>(cells, 1, rounds);
    cudaDeviceSynchronize();
    return box.x * box.y * box.z + 0.75;
}
