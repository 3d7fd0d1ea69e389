#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

#include "../common/cuda.hpp"
#include "tutti/variant.h"

namespace {

void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        throw std::runtime_error(std::string("cuBLAS: ") + cublasGetStatusString(status));
    }
}

}  // namespace

void open_cublas(int /*m*/, int /*n*/, int /*k*/, const double* /*a*/, const double* /*b*/, double* /*c*/) {
    cublasHandle_t handle = nullptr;
    check(cublasCreate(&handle));
    // Never destroyed: the runtime stops during exit, when cuBLAS may already have torn itself down.
    tutti_keep(handle, nullptr);
}

void gemm_cublas(int m, int n, int k, const double* a, const double* b, double* c) {
    if (m == 0 || n == 0) {
        return;
    }
    if (k == 0) {
        tutti::library::check_cuda(cudaMemsetAsync(c, 0, sizeof(double) * m * n, tutti::cuda_stream()));
        return;
    }
    auto* handle = static_cast<cublasHandle_t>(tutti_prepared());
    check(cublasSetStream(handle, tutti::cuda_stream()));
    const double one = 1;
    const double zero = 0;
    // cuBLAS is column-major, so it sees each matrix transposed, and computes c' = b' a'.
    check(cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
}
