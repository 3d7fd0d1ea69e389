#include <cub/device/device_reduce.cuh>

#include "../common/cuda.hpp"

void reduce_cuda(int n, const double* x, double* sum) {
    using namespace tutti::library;
    if (n == 0) {
        check_cuda(cudaMemsetAsync(sum, 0, sizeof(double), tutti::cuda_stream()));
        return;
    }
    // Unsigned, because a step past the last element may exceed INT_MAX.
    run_with_scratch([&](void* memory, std::size_t& bytes) {
        return cub::DeviceReduce::Sum(memory, bytes, x, sum, static_cast<unsigned>(n), tutti::cuda_stream());
    });
}
