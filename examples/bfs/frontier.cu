#include <tutti/variant.h>

#include "frontier.hpp"

namespace bfs {

__global__ void expand_vertices(int vertices, const int* offsets, const int* neighbours, int level,
                                int* levels, int* has_grown) {
    const long vertex = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (vertex >= vertices || levels[vertex] != level) {
        return;
    }
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; ++edge) {
        if (levels[neighbours[edge]] == unreached) {
            levels[neighbours[edge]] = level + 1;
            *has_grown = 1;
        }
    }
}

#pragma tutti variant(expand) target(cuda) async
void expand_cuda(int vertices, int /*edges*/, const int* offsets, const int* neighbours, int level,
                 int* levels, int* has_grown) {
    constexpr int threads = 256;
    // Tutti asks for CUDA's last error when a variant returns, and so checks both of these.
    cudaMemsetAsync(has_grown, 0, sizeof *has_grown, tutti::cuda_stream());
    expand_vertices<<<vertices / threads + 1, threads, 0, tutti::cuda_stream()>>>(
        vertices, offsets, neighbours, level, levels, has_grown);
}

}  // namespace bfs
