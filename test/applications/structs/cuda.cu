#include "types.h"

__global__ void multiply(Csr a, const int* x, int* y) {
    const int row = blockIdx.x;
    y[row] = a.name != nullptr;
    for (int k = a.offsets[row]; k < a.offsets[row + 1]; ++k) {
        y[row] += a.values[k] * x[a.columns[k]];
    }
}

__global__ void warm(Mesh mesh) {
    mesh.cells[blockIdx.x * mesh.pitch + threadIdx.x] += 10 * blockIdx.x + threadIdx.x;
}

__global__ void gather(Bins b) {
    const int bin = blockIdx.x;
    for (int k = bin == 0 ? 0 : b.ends[bin - 1]; k < b.ends[bin]; ++k) {
        b.sums[bin] += b.gain * b.items[k];
    }
}

void spmv_cuda(const Csr* a, const int* x, int* y) {
    multiply<<<a->rows, 1>>>(*a, x, y);
}

int heat_cuda(Domain* d) {
    warm<<<d->mesh.rows, d->mesh.cols>>>(d->mesh);
    ++d->steps;
    return d->title == nullptr;
}

void add_up_cuda(Bins b) {
    gather<<<b.count, 1>>>(b);
}
