#define ELEMENT static __device__
#define GLOBAL
#include "elements.h"

static __global__ void label_all(int* lengths, int n) {
    lengths[blockIdx.x] = n;
}
static __global__ void twice_all(int* x, int* y) {
    y[blockIdx.x] = 2 * x[blockIdx.x];
}
static __global__ void gemm_all(GEMM_PARAMETERS) {
    gemm_element(blockIdx.x, GEMM_ARGUMENTS);
}
static __global__ void sparse_all(SPARSE_PARAMETERS) {
    sparse_element(blockIdx.x, SPARSE_ARGUMENTS);
}

void label_cuda(int* lengths, int n, int /*block*/) {
    label_all<<<n, 1>>>(lengths, n);
    cudaDeviceSynchronize();
}

void twice_cuda(int* x, int* y, int n) {
    twice_all<<<n, 1>>>(x, y);
    cudaDeviceSynchronize();
}

void gemm_cuda(GEMM_PARAMETERS) {
    gemm_all<<<m * n, 1>>>(GEMM_ARGUMENTS);
    cudaDeviceSynchronize();
}

void sparse_cuda(SPARSE_PARAMETERS) {
    sparse_all<<<rows, 1>>>(SPARSE_ARGUMENTS);
    cudaDeviceSynchronize();
}
