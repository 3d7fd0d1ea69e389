#include "codelets.hpp"

#include "../baseline/entry.hpp"
#include "../baseline/kept.hpp"

// The variants, from the objects that Tutti calls too.
using Gemm = void(int, int, int, const double*, const double*, double*);
using Spmv = void(int, int, int, const double*, const int*, const int*, const double*, double*);
using Sort = void(int, const float*, float*);
using Stencil = void(int, int, double, double, const double*, double*);
using Histogram = void(int, const float*, float, float, int, unsigned*);
using Unary = void(int, const double*, double*);
template <class... Inputs>
using Step = void(int, double, Inputs..., double*);
using In = const double*;

Gemm gemm_loops, gemm_openblas, gemm_openmp, gemm_cublas, open_cublas;
Spmv spmv_cpu, spmv_openmp, spmv_cuda, spmv_cusparse, plan_cusparse;
Sort sort_cpu, sort_openmp, sort_cuda;
Stencil stencil_cpu, stencil_openmp, stencil_cuda;
Unary reduce_cpu, reduce_openmp, reduce_cuda;
Histogram histogram_cpu, histogram_openmp, histogram_cuda, prepare_histogram_cuda;
Step<In> ode_advect_cpu, ode_advect_openmp, ode_advect_cuda;
Step<In> ode_diffuse_cpu, ode_diffuse_openmp, ode_diffuse_cuda;
Step<In, In> ode_stage_cpu, ode_stage_openmp, ode_stage_cuda;
Step<In, In, In, In> ode_advance_cpu, ode_advance_openmp, ode_advance_cuda;
Step<In, In, In, In> ode_error_cpu, ode_error_openmp, ode_error_cuda;
Step<In> ode_scale_cpu, ode_scale_openmp, ode_scale_cuda;
Unary ode_norm_cpu, ode_norm_openmp, ode_norm_cuda;
Unary ode_copy_cpu, ode_copy_openmp, ode_copy_cuda;

// Without CUDA its variants are not compiled, and must not be named.
#ifdef STARPU_USE_CUDA
#define ON_GPU(...) {__VA_ARGS__}
#else
#define ON_GPU(...) \
    {               \
    }
#endif

namespace {

/// Prepares once a worker; or, for a plan of the first `planned` operands, once for their sizes and
/// addresses.
template <auto variant, auto prepare, int planned = 0>
void enter_prepared(void** buffers, void* carried) {
    KeptStates::Key key = {reinterpret_cast<std::uintptr_t>(prepare)};
    if constexpr (planned > 0) {
        key[1] = static_cast<TaskValues*>(carried)->footprint;
        for (int operand = 0; operand < planned; ++operand) {
            key.at(2 + operand) = STARPU_VECTOR_GET_PTR(buffers[operand]);
        }
    }
    if (!KeptStates::select(key)) {
        enter<prepare>(buffers, carried);
    }
    enter<variant>(buffers, carried);
}

TunedCodelet codelet(const std::string& name, bool is_wide, int operands, starpu_data_access_mode last,
                     TunedCodelet::Entries on_cpu, starpu_cpu_func_t threaded,
                     const TunedCodelet::Entries& on_gpu) {
    if (is_wide) {
        on_cpu.push_back(threaded);
    }
    // StarPU stores a model under its name, and one set-up must not load the other's.
    return {name + (is_wide ? "_wide" : "_narrow"), operands, last, on_cpu, on_gpu};
}

}  // namespace

Codelets::Codelets(bool is_wide)
    : gemm(codelet("gemm", is_wide, 3, STARPU_W, {enter<gemm_openblas>, enter<gemm_loops>},
                   enter<gemm_openmp>, ON_GPU(enter_prepared<gemm_cublas, open_cublas>))),
      spmv(codelet("spmv", is_wide, 5, STARPU_W, {enter<spmv_cpu>}, enter<spmv_openmp>,
                   ON_GPU(enter<spmv_cuda>, enter_prepared<spmv_cusparse, plan_cusparse, 3>))),
      sort(codelet("sort", is_wide, 2, STARPU_W, {enter<sort_cpu>}, enter<sort_openmp>,
                   ON_GPU(enter<sort_cuda>))),
      stencil(codelet("stencil", is_wide, 2, STARPU_W, {enter<stencil_cpu>}, enter<stencil_openmp>,
                      ON_GPU(enter<stencil_cuda>))),
      reduce(codelet("reduce", is_wide, 2, STARPU_W, {enter<reduce_cpu>}, enter<reduce_openmp>,
                     ON_GPU(enter<reduce_cuda>))),
      histogram(codelet("histogram", is_wide, 2, STARPU_W, {enter<histogram_cpu>}, enter<histogram_openmp>,
                        ON_GPU(enter_prepared<histogram_cuda, prepare_histogram_cuda>))),
      advect(codelet("advect", is_wide, 2, STARPU_W, {enter<ode_advect_cpu>}, enter<ode_advect_openmp>,
                     ON_GPU(enter<ode_advect_cuda>))),
      diffuse(codelet("diffuse", is_wide, 2, STARPU_RW, {enter<ode_diffuse_cpu>}, enter<ode_diffuse_openmp>,
                      ON_GPU(enter<ode_diffuse_cuda>))),
      stage(codelet("stage", is_wide, 3, STARPU_W, {enter<ode_stage_cpu>}, enter<ode_stage_openmp>,
                    ON_GPU(enter<ode_stage_cuda>))),
      advance(codelet("advance", is_wide, 5, STARPU_W, {enter<ode_advance_cpu>}, enter<ode_advance_openmp>,
                      ON_GPU(enter<ode_advance_cuda>))),
      error(codelet("error", is_wide, 5, STARPU_W, {enter<ode_error_cpu>}, enter<ode_error_openmp>,
                    ON_GPU(enter<ode_error_cuda>))),
      scale(codelet("scale", is_wide, 2, STARPU_RW, {enter<ode_scale_cpu>}, enter<ode_scale_openmp>,
                    ON_GPU(enter<ode_scale_cuda>))),
      norm(codelet("norm", is_wide, 2, STARPU_W, {enter<ode_norm_cpu>}, enter<ode_norm_openmp>,
                   ON_GPU(enter<ode_norm_cuda>))),
      copy(codelet("copy", is_wide, 2, STARPU_W, {enter<ode_copy_cpu>}, enter<ode_copy_openmp>,
                   ON_GPU(enter<ode_copy_cuda>))) {
    in_use = this;
}

Codelets::~Codelets() {
    in_use = nullptr;
}

double Codelets::tasks_on(starpu_worker_archtype type) const {
    double tasks = 0;
    for (const TunedCodelet* one : {&gemm, &spmv, &sort, &stencil, &reduce, &histogram, &advect, &diffuse,
                                    &stage, &advance, &error, &scale, &norm, &copy}) {
        tasks += one->tasks_on(type);
    }
    return tasks;
}
