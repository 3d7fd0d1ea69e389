#pragma once

#include "cell.h"

constexpr int cols_per_block = 128;
constexpr int rows_per_thread = 8;

// A thread goes down a column, and so reads each of its cells once.
static __global__ void diffuse_strips(int rows, int cols, Material material, const float* __restrict__ power,
                                      const float* __restrict__ before, float* __restrict__ after) {
    const int col = blockIdx.x * cols_per_block + threadIdx.x;
    const int first = blockIdx.y * rows_per_thread;
    if (col >= cols) {
        return;
    }
    long at = static_cast<long>(first) * cols + col;
    float own = before[at];
    float above = first > 0 ? before[at - cols] : own;
#pragma unroll
    for (int row = first; row < first + rows_per_thread; ++row, at += cols) {
        if (row < rows) {
            const float below = row + 1 < rows ? before[at + cols] : own;
            const float beside = (col > 0 ? before[at - 1] : own) + (col + 1 < cols ? before[at + 1] : own);
            after[at] = cell_after(material, power[at], own, above + below + beside);
            above = own;
            own = below;
        }
    }
}

inline void launch_diffusion(int rows, int cols, Material material, const float* power, const float* before,
                             float* after, cudaStream_t stream) {
    const dim3 blocks((cols + cols_per_block - 1) / cols_per_block,
                      (rows + rows_per_thread - 1) / rows_per_thread);
    diffuse_strips<<<blocks, cols_per_block, 0, stream>>>(rows, cols, material, power, before, after);
}
