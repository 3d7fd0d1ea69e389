#include <cuda_runtime.h>
#include <cusparse.h>

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>

#include "../common/cuda.hpp"
#include "tutti/variant.h"

namespace {

void check(cusparseStatus_t status) {
    if (status != CUSPARSE_STATUS_SUCCESS) {
        throw std::runtime_error(std::string("cuSPARSE: ") + cusparseGetErrorString(status));
    }
}

/// One a device, which runs one call at a time, though not always on the same thread. Never destroyed: the
/// runtime stops during exit, when cuSPARSE may already have torn itself down.
cusparseHandle_t handle_of_device() {
    static std::mutex mutex;
    static auto* const handles = new std::map<int, cusparseHandle_t>;
    int device = 0;
    tutti::library::check_cuda(cudaGetDevice(&device));
    const std::lock_guard<std::mutex> guard(mutex);
    if (handles->count(device) == 0) {
        cusparseHandle_t handle = nullptr;
        check(cusparseCreate(&handle));
        handles->emplace(device, handle);
    }
    return handles->at(device);
}

/// A failed release leaves nothing to be done.
template <auto destroy>
struct Destroy {
    template <class Resource>
    void operator()(Resource* resource) const {
        destroy(resource);
    }
};

using Dense = std::unique_ptr<cusparseDnVecDescr, Destroy<cusparseDestroyDnVec>>;

// Only the descriptors' interface is without const: cuSPARSE writes to nothing but y.
Dense describe(int size, const double* elements) {
    cusparseDnVecDescr_t vector = nullptr;
    check(cusparseCreateDnVec(&vector, size, const_cast<double*>(elements), CUDA_R_64F));
    return Dense(vector);
}

/// What cuSPARSE works out once about a matrix. The vectors may move between calls.
class Plan {
public:
    Plan() = default;

    Plan(int rows, int cols, int nnz, const double* values, const int* row_offsets, const int* col_indices,
         const double* x, double* y)
        : handle_(handle_of_device()), x_(describe(cols, x)), y_(describe(rows, y)) {
        cusparseSpMatDescr_t matrix = nullptr;
        check(cusparseCreateCsr(&matrix, rows, cols, nnz, const_cast<int*>(row_offsets),
                                const_cast<int*>(col_indices), const_cast<double*>(values),
                                CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                CUDA_R_64F));
        matrix_.reset(matrix);

        std::size_t bytes = 0;
        apply(cusparseSpMV_bufferSize, &bytes);
        void* workspace = nullptr;
        tutti::library::check_cuda(cudaMalloc(&workspace, bytes));
        workspace_.reset(workspace);
#if CUSPARSE_VERSION >= 12300
        apply(cusparseSpMV_preprocess, workspace);
#endif
    }

    void multiply(const double* x, double* y) {
        check(cusparseDnVecSetValues(x_.get(), const_cast<double*>(x)));
        check(cusparseDnVecSetValues(y_.get(), y));
        apply(cusparseSpMV, workspace_.get());
    }

private:
    // Sizing, preprocessing and multiplying must agree in all but their last argument.
    template <class Step, class Last>
    void apply(Step step, Last last) {
        static constexpr double one = 1;
        static constexpr double zero = 0;
        check(cusparseSetStream(handle_, tutti::cuda_stream()));
        check(step(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix_.get(), x_.get(), &zero, y_.get(),
                   CUDA_R_64F, algorithm_, last));
    }

    cusparseHandle_t handle_ = nullptr;
    // The default adds up in an order that may differ between runs.
    cusparseSpMVAlg_t algorithm_ =
        tutti::is_reproducible() ? CUSPARSE_SPMV_CSR_ALG2 : CUSPARSE_SPMV_ALG_DEFAULT;
    std::unique_ptr<void, Destroy<cudaFree>> workspace_;
    std::unique_ptr<cusparseSpMatDescr, Destroy<cusparseDestroySpMat>> matrix_;
    Dense x_;
    Dense y_;
};

}  // namespace

void plan_cusparse(int rows, int cols, int nnz, const double* values, const int* row_offsets,
                   const int* col_indices, const double* x, double* y) {
    if (nnz == 0) {
        tutti::keep<Plan>();
    } else {
        tutti::keep<Plan>(rows, cols, nnz, values, row_offsets, col_indices, x, y);
    }
}

void spmv_cusparse(int rows, int /*cols*/, int nnz, const double* /*values*/, const int* /*row_offsets*/,
                   const int* /*col_indices*/, const double* x, double* y) {
    if (nnz > 0) {
        tutti::prepared<Plan>().multiply(x, y);
    } else if (rows > 0) {
        tutti::library::check_cuda(cudaMemsetAsync(y, 0, sizeof(double) * rows, tutti::cuda_stream()));
    }
}
