#include <tutti/variant.h>

#include "kernel.cuh"

// A grid has at most 65,535 blocks in its second dimension.
#pragma tutti variant(diffuse) target(cuda) async
#pragma tutti variant when(rows > 0 && cols > 0 && rows <= 65535 * rows_per_thread)
void diffuse_cuda(int rows, int cols, Material material, const float* power, const float* before,
                  float* after) {
    launch_diffusion(rows, cols, material, power, before, after, tutti_cuda_stream());
}
