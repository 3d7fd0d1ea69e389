#include <algorithm>

#include "elements.h"
#include "launch.hpp"
#include "tutti/variant.h"

namespace {

constexpr int block = 256;

int blocks_for(int n) {
    return (n - 1) / block + 1;
}

template <auto element, class... Arguments>
__global__ void each_element(int n, Arguments... arguments) {
    const unsigned i = blockIdx.x * block + threadIdx.x;
    if (i < static_cast<unsigned>(n)) {
        element(static_cast<int>(i), arguments...);
    }
}

template <auto element, class... Arguments>
void launch(cudaStream_t stream, int n, Arguments... arguments) {
    if (n > 0) {
        void (*kernel)(int, Arguments...) = each_element<element, Arguments...>;
        launch_kernel(kernel, blocks_for(n), block, stream, n, arguments...);
    }
}

__global__ void raise_to_largest(int n, const double* x, double* norm) {
    double largest = 0;
    for (long long i = blockIdx.x * block + threadIdx.x; i < n; i += gridDim.x * block) {
        largest = fmax(largest, fabs(x[i]));
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        largest = fmax(largest, __shfl_down_sync(0xffffffffU, largest, distance));
    }
    // Doubles that are not negative are ordered as their bits are.
    if (threadIdx.x % 32 == 0) {
        atomicMax(reinterpret_cast<long long*>(norm), __double_as_longlong(largest));
    }
}

}  // namespace

void launch_norm(cudaStream_t stream, int n, const double* x, double* norm) {
    check_cuda(cudaMemsetAsync(norm, 0, sizeof *norm, stream));
    if (n > 0) {
        launch_kernel(raise_to_largest, std::min(blocks_for(n), 1024), block, stream, n, x, norm);
    }
}

void launch_advect(cudaStream_t stream, int n, double speed, const double* y, double* slope) {
    launch<advect_at>(stream, n, n, speed, y, slope);
}

void launch_diffuse(cudaStream_t stream, int n, double rate, const double* y, double* slope) {
    launch<diffuse_at>(stream, n, n, rate, y, slope);
}

void launch_stage(cudaStream_t stream, int n, double h, const double* y, const double* k, double* stage) {
    launch<stage_at>(stream, n, h, y, k, stage);
}

void launch_advance(cudaStream_t stream, int n, double h, const double* y, const double* k1, const double* k2,
                    const double* k3, double* next) {
    launch<advance_at>(stream, n, h, y, k1, k2, k3, next);
}

void launch_error(cudaStream_t stream, int n, double h, const double* k1, const double* k2, const double* k3,
                  const double* k4, double* error) {
    launch<error_at>(stream, n, h, k1, k2, k3, k4, error);
}

void launch_scale(cudaStream_t stream, int n, double tolerance, const double* y, double* error) {
    launch<scale_at>(stream, n, tolerance, y, error);
}

void launch_copy(cudaStream_t stream, int n, const double* x, double* copy) {
    launch<copy_at>(stream, n, x, copy);
}

void ode_advect_cuda(int n, double speed, const double* y, double* slope) {
    launch_advect(tutti::cuda_stream(), n, speed, y, slope);
}

void ode_diffuse_cuda(int n, double rate, const double* y, double* slope) {
    launch_diffuse(tutti::cuda_stream(), n, rate, y, slope);
}

void ode_stage_cuda(int n, double h, const double* y, const double* k, double* stage) {
    launch_stage(tutti::cuda_stream(), n, h, y, k, stage);
}

void ode_advance_cuda(int n, double h, const double* y, const double* k1, const double* k2, const double* k3,
                      double* next) {
    launch_advance(tutti::cuda_stream(), n, h, y, k1, k2, k3, next);
}

void ode_error_cuda(int n, double h, const double* k1, const double* k2, const double* k3, const double* k4,
                    double* error) {
    launch_error(tutti::cuda_stream(), n, h, k1, k2, k3, k4, error);
}

void ode_scale_cuda(int n, double tolerance, const double* y, double* error) {
    launch_scale(tutti::cuda_stream(), n, tolerance, y, error);
}

void ode_norm_cuda(int n, const double* x, double* norm) {
    launch_norm(tutti::cuda_stream(), n, x, norm);
}

void ode_copy_cuda(int n, const double* x, double* copy) {
    launch_copy(tutti::cuda_stream(), n, x, copy);
}
