// By chords, as in opening.cpp. A block makes a stretch of one row, and `radius` threads at each end only
// help.
#include "launch.cuh"
#include "operations.hpp"
#include "pixel.h"

namespace pathology {
namespace {

using std::uint8_t;

template <bool erodes>
__device__ int extreme(int a, int b, int c) {
    return erodes ? min(a, min(b, c)) : max(a, max(b, c));
}

template <bool erodes>
__global__ void sweep_disk(int rows, int cols, int radius, int stretches, const uint8_t* __restrict__ image,
                           uint8_t* __restrict__ swept) {
    // With two lines, one barrier a widening is enough.
    __shared__ int lines[2][block_size];
    const int thread = threadIdx.x;
    const int block = blockIdx.x;
    const int y = block / stretches;
    const int x = block % stretches * (block_size - 2 * radius) - radius + thread;
    const uint8_t* column = image + clamped(x, 0, cols - 1);
    int value = column[y * cols];
    for (int step = 1, reach = radius; step <= radius; ++step) {
        for (; reach * reach + step * step > radius * radius; --reach) {
            int* line = lines[reach % 2];
            line[thread] = value;
            __syncthreads();
            value = extreme<erodes>(value, line[max(thread - 1, 0)], line[min(thread + 1, block_size - 1)]);
        }
        value =
            extreme<erodes>(value, column[max(y - step, 0) * cols], column[min(y + step, rows - 1) * cols]);
    }
    if (thread >= radius && thread < block_size - radius && x < cols) {
        swept[y * cols + x] = value;
    }
}

}  // namespace

#pragma tutti variant(open_disk) target(cuda) async when(radius >= 0 && radius <= 96)
void open_disk_cuda(int rows, int cols, int radius, const uint8_t* image, uint8_t* opened) {
    auto* eroded = tutti::scratch<uint8_t>(1UL * rows * cols);
    const int stretches = (cols - 1) / (block_size - 2 * radius) + 1;
    launch_blocks(sweep_disk<true>, rows * stretches, block_size, rows, cols, radius, stretches, image,
                  eroded);
    launch_blocks(sweep_disk<false>, rows * stretches, block_size, rows, cols, radius, stretches, eroded,
                  opened);
}

}  // namespace pathology
