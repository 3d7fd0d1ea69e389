// The CUDA kernels on a stream of the caller's choice, so that code without Tutti can run the same ones.
#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

inline void check_cuda(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
    }
}

#ifdef __CUDACC__
/// Unlike <<<>>> and cudaGetLastError, this cannot mistake an earlier call's status for the launch's.
template <class... Arguments>
void launch_kernel(void (*kernel)(Arguments...), int blocks, int threads, cudaStream_t stream,
                   Arguments... arguments) {
    void* addresses[] = {&arguments...};
    check_cuda(
        cudaLaunchKernel(reinterpret_cast<const void*>(kernel), blocks, threads, addresses, 0, stream));
}
#endif

void launch_advect(cudaStream_t stream, int n, double speed, const double* y, double* slope);
void launch_diffuse(cudaStream_t stream, int n, double rate, const double* y, double* slope);
void launch_stage(cudaStream_t stream, int n, double h, const double* y, const double* k, double* stage);
void launch_advance(cudaStream_t stream, int n, double h, const double* y, const double* k1, const double* k2,
                    const double* k3, double* next);
void launch_error(cudaStream_t stream, int n, double h, const double* k1, const double* k2, const double* k3,
                  const double* k4, double* error);
void launch_scale(cudaStream_t stream, int n, double tolerance, const double* y, double* error);
void launch_norm(cudaStream_t stream, int n, const double* x, double* norm);
void launch_copy(cudaStream_t stream, int n, const double* x, double* copy);
