#include "steps.hpp"

#include <algorithm>

#include "loops.hpp"

namespace cg {

#pragma tutti variant(start) target(cpu)
void start(int rows, const double* b, const double* scaling, double* x, double* r, double* p,
           double* products) {
    std::ranges::copy(start_rows({0, rows}, b, scaling, x, r, p), products);
}

#pragma tutti variant(pack) target(cpu)
void pack(int count, int /*rows*/, const int* indices, const double* p, double* outbox) {
    for (int at = 0; at < count; ++at) {
        outbox[at] = p[indices[at]];
    }
}

#pragma tutti variant(multiply) target(cpu)
void multiply(const Matrix& a, const double* p, const double* inbox, double* q, double* p_q) {
    *p_q = multiply_rows({0, a.rows}, a, p, inbox, q);
}

#pragma tutti variant(advance) target(cpu)
void advance(int rows, double alpha, const double* p, const double* q, const double* scaling, double* x,
             double* r, double* products) {
    std::ranges::copy(advance_rows({0, rows}, alpha, p, q, scaling, x, r), products);
}

#pragma tutti variant(turn) target(cpu)
void turn(int rows, double beta, const double* r, const double* scaling, double* p) {
    turn_rows({0, rows}, beta, r, scaling, p);
}

}  // namespace cg
