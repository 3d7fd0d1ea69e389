// kmeans as a CUDA programmer would write it, with the example's kernels.
#include <algorithm>

#include "buffers.cuh"
#include "kernels.cuh"
#include "kmeans.h"

int cluster_by_cuda(int count, int dimensions, int clusters, int most_rounds, const float* points,
                    float* centres, int* labels) {
    const size_t coordinates = static_cast<size_t>(count) * dimensions;
    const int entries = clusters * (dimensions + 1);
    double* totals = Gpu::pinned(2 * entries);
    auto* pinned_centres = reinterpret_cast<float*>(totals + entries);
    std::copy_n(centres, clusters * dimensions, pinned_centres);

    Gpu gpu;
    const float* gpu_points = gpu.upload(points, coordinates);
    float* by_axis = gpu.allocate<float>(coordinates);
    float* gpu_centres = gpu.allocate<float>(clusters * dimensions);
    int* gpu_labels = gpu.allocate<int>(count);
    double* partials = gpu.allocate<double>(partial_count(count, dimensions, clusters));
    double* gpu_totals = gpu.allocate<double>(entries);
    launch_transpose(count, dimensions, gpu_points, by_axis, gpu.stream);
    int rounds = 0;
    for (int has_moved = 1; has_moved && rounds < most_rounds; ++rounds) {
        gpu.send(pinned_centres, gpu_centres, clusters * dimensions);
        launch_assignment(count, dimensions, clusters, gpu_points, by_axis, gpu_centres, gpu_labels, partials,
                          gpu_totals, gpu.stream);
        gpu.fetch(gpu_totals, totals, entries);
        has_moved = move_centres(dimensions, clusters, totals, pinned_centres);
    }
    gpu.fetch(gpu_labels, labels, count);
    std::copy_n(pinned_centres, clusters * dimensions, centres);
    return rounds;
}
