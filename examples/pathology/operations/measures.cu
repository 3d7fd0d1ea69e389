#include "launch.cuh"
#include "measures.hpp"
#include "operations.hpp"

namespace pathology {
namespace {

using std::uint8_t;

constexpr int threads_a_nucleus = 64;
/// Few labels are in use, so a block for each possible one would mostly start and end.
constexpr int most_texture_blocks = 4096;

__global__ void clear_shapes(int capacity, Shape* shapes) {
    if (item() < capacity) {
        shapes[item()] = empty_shape();
    }
}

/// The first pixel of each run adds all of it.
__global__ void add_runs(int rows, int cols, int capacity, const int* labels, Shape* shapes) {
    const int at = item();
    const int label = at < rows * cols ? labels[at] : 0;
    if (label > 0 && label <= capacity && (at % cols == 0 || labels[at - 1] != label)) {
        const Shape run = run_from(at % cols, at / cols, cols, labels);
        Shape& shape = shapes[label - 1];
        atomicAdd(&shape.area, run.area);
        atomicMin(&shape.first_pixel, run.first_pixel);
        atomicMin(&shape.left, run.left);
        atomicMin(&shape.top, run.top);
        atomicMax(&shape.right, run.right);
        atomicMax(&shape.bottom, run.bottom);
        atomicAdd(&shape.sum_x, run.sum_x);
        atomicAdd(&shape.sum_y, run.sum_y);
    }
}

/// A block counts a nucleus's histogram in shared memory.
__global__ void measure_textures(int cols, int capacity, const int* labels, const Shape* shapes,
                                 const uint8_t* image, float* statistics) {
    __shared__ int counts[histogram_bins];
    const int thread = threadIdx.x;
    for (int index = blockIdx.x; index < capacity; index += gridDim.x) {
        const Shape shape = shapes[index];
        float* own = statistics + 1L * index * statistic_count;
        if (shape.area == 0) {
            if (thread < statistic_count) {
                own[thread] = 0;
            }
            continue;
        }
        for (int bin = thread; bin < histogram_bins; bin += threads_a_nucleus) {
            counts[bin] = 0;
        }
        __syncthreads();
        const int width = shape.right - shape.left + 1;
        for (int cell = thread; cell < width * (shape.bottom - shape.top + 1); cell += threads_a_nucleus) {
            const int at = (shape.top + cell / width) * cols + shape.left + cell % width;
            if (labels[at] == index + 1) {
                atomicAdd(&counts[image[at]], 1);
            }
        }
        __syncthreads();
        if (thread == 0) {
            summarise(counts, shape.area, own);
        }
        __syncthreads();
    }
}

__global__ void collect(int count, const Shape* shapes, const float* of_stain, const float* of_gradient,
                        Nucleus* nuclei) {
    if (item() < count) {
        collect_nucleus(item(), shapes, of_stain, of_gradient, nuclei);
    }
}

}  // namespace

#pragma tutti variant(measure_shapes) target(cuda) async
void measure_shapes_cuda(int rows, int cols, int capacity, const int* labels, Shape* shapes) {
    launch(clear_shapes, capacity, capacity, shapes);
    launch(add_runs, rows * cols, rows, cols, capacity, labels, shapes);
}

#pragma tutti variant(measure_texture) target(cuda) async
void measure_texture_cuda(int /*rows*/, int cols, int capacity, const int* labels, const Shape* shapes,
                          const uint8_t* image, float* statistics) {
    launch_blocks(measure_textures, std::min(capacity, most_texture_blocks), threads_a_nucleus, cols,
                  capacity, labels, shapes, image, statistics);
}

#pragma tutti variant(collect_nuclei) target(cuda) async when(count <= capacity)
void collect_nuclei_cuda([[maybe_unused]] int capacity, int count, const Shape* shapes, const float* of_stain,
                         const float* of_gradient, Nucleus* nuclei) {
    launch(collect, count, count, shapes, of_stain, of_gradient, nuclei);
}

}  // namespace pathology
