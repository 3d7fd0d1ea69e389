#include <tutti/variant.h>

#include "kernels.cuh"
#include "steps.hpp"

namespace cg {

#pragma tutti variant(start) target(cuda) async
void start_cuda(int rows, const double* b, const double* scaling, double* x, double* r, double* p,
                double* products) {
    double* partials = tutti::scratch<double>(partial_count);
    launch_start(rows, b, scaling, x, r, p, partials, products, tutti::cuda_stream());
}

#pragma tutti variant(pack) target(cuda) async
void pack_cuda(int count, int /*rows*/, const int* indices, const double* p, double* outbox) {
    launch_pack(count, indices, p, outbox, tutti::cuda_stream());
}

#pragma tutti variant(multiply) target(cuda) async
void multiply_cuda(const Matrix& a, const double* p, const double* inbox, double* q, double* p_q) {
    launch_multiply(a, p, inbox, q, tutti::scratch<double>(partial_count), p_q, tutti::cuda_stream());
}

#pragma tutti variant(advance) target(cuda) async
void advance_cuda(int rows, double alpha, const double* p, const double* q, const double* scaling, double* x,
                  double* r, double* products) {
    double* partials = tutti::scratch<double>(partial_count);
    launch_advance(rows, alpha, p, q, scaling, x, r, partials, products, tutti::cuda_stream());
}

#pragma tutti variant(turn) target(cuda) async
void turn_cuda(int rows, double beta, const double* r, const double* scaling, double* p) {
    launch_turn(rows, beta, r, scaling, p, tutti::cuda_stream());
}

}  // namespace cg
