#include "physics.hpp"

#include "tutti/variant.h"

#define LEAST_FOR_THREADS 3

namespace physics {

#pragma tutti variant
void advance(std::size_t n, const Body& push, Body* bodies) noexcept {
    for (std::size_t i = 0; i < n; ++i) {
        bodies[i].speed += push.speed;
        bodies[i].place += bodies[i].speed;
    }
}

namespace {

void plan(std::size_t, const Body&, Body*) {
    tutti::keep<int>(1);
}

#ifdef _OPENMP
#pragma tutti variant(advance) target(openmp) when(count >= LEAST_FOR_THREADS) prepare(plan)
void advance_threaded(std::size_t count, const Body& push, Body* all) {
    const int steps = tutti::prepared<int>();
#pragma omp parallel for
    for (std::size_t i = 0; i < count; ++i) {
        all[i].speed += push.speed * steps;
        all[i].place += all[i].speed;
    }
}
#endif

#if 0
#pragma tutti variant(advance)
void advance_never(std::size_t, const Body&, Body*) {}
#endif

}  // namespace

#pragma tutti variant(scale)
static real scale_plainly(int n, const Body* bodies, double* places) {
    real total = 0;
    for (int i = 0; i < n; ++i) {
        total += places[i] = 10 * bodies[i].place;
    }
    return total;
}

#pragma tutti variant(halve)
void halve_cpu(tutti::Vector<real>& all) {
    for (real& each : all.write()) {
        each /= 2;
    }
}

}  // namespace physics

#pragma tutti variant(other::scale)
void scale_block(int rows, int cols, int width, int* x) {
    for (int i = 0; i < rows * cols; ++i) {
        x[i / cols * width + i % cols] *= 3;
    }
}

#pragma tutti variant(add_up)
template <class T>
void add_up_cpu(int n, const T* x, T* sum) {
    *sum = 0;
    for (int i = 0; i < n; ++i) {
        *sum += x[i];
    }
}
