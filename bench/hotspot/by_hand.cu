// The simulation as a CUDA programmer would write it, with the example's kernel.
#include <utility>

#include "../../descriptors/common/cuda.hpp"
#include "chip.h"
#include "kernel.cuh"

extern "C" float* simulate_by_hand(int rows, int cols, int steps, const float* power, float* kelvins,
                                   float* /*spare*/) {
    using tutti::library::check_cuda;
    const size_t cells = static_cast<size_t>(rows) * cols;
    const size_t bytes = cells * sizeof(float);
    float* arrays = nullptr;
    check_cuda(cudaMalloc(&arrays, 3 * bytes));
    float* before = arrays + cells;
    float* after = arrays + 2 * cells;
    check_cuda(cudaMemcpy(arrays, power, bytes, cudaMemcpyHostToDevice));
    check_cuda(cudaMemcpy(before, kelvins, bytes, cudaMemcpyHostToDevice));
    for (int step = 0; step < steps; ++step) {
        launch_diffusion(rows, cols, silicon, arrays, before, after, nullptr);
        std::swap(before, after);
    }
    check_cuda(cudaMemcpy(kelvins, before, bytes, cudaMemcpyDeviceToHost));
    check_cuda(cudaFree(arrays));
    return kelvins;
}
