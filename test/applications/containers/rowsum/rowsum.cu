#include <tutti/variant.h>

static __global__ void sum_row(const int* offsets, const float* cells, float* sums) {
    float sum = 0;
    for (int k = offsets[blockIdx.x]; k < offsets[blockIdx.x + 1]; ++k) {
        sum += cells[k];
    }
    sums[blockIdx.x] = sum;
}

static void rowsum_cuda(int rows, const int* offsets, const float* cells, float* sums) {
    sum_row<<<rows, 1, 0, tutti::cuda_stream()>>>(offsets, cells, sums);
}
