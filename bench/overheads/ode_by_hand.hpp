// The solver's components for arrays that know nothing of Tutti. Each writes only its last operand.
#pragma once

#include <type_traits>

#include "../../examples/ode/kernels/launch.hpp"
#include "../baseline/plain_starpu.hpp"

template <class Array>
concept HandWritten = Array::is_hand_written;

template <HandWritten Array>
void ode_advect(int n, double speed, const Array& y, Array& slope) {
    Array::template run<launch_advect>("advect", STARPU_W, n, speed, y, slope);
}

template <HandWritten Array>
void ode_diffuse(int n, double rate, const Array& y, Array& slope) {
    Array::template run<launch_diffuse>("diffuse", STARPU_RW, n, rate, y, slope);
}

template <HandWritten Array>
void ode_stage(int n, double h, const Array& y, const Array& k, Array& stage) {
    Array::template run<launch_stage>("stage", STARPU_W, n, h, y, k, stage);
}

template <HandWritten Array>
void ode_advance(int n, double h, const Array& y, const Array& k1, const Array& k2, const Array& k3,
                 Array& next) {
    Array::template run<launch_advance>("advance", STARPU_W, n, h, y, k1, k2, k3, next);
}

template <HandWritten Array>
void ode_error(int n, double h, const Array& k1, const Array& k2, const Array& k3, const Array& k4,
               Array& error) {
    Array::template run<launch_error>("error", STARPU_W, n, h, k1, k2, k3, k4, error);
}

template <HandWritten Array>
void ode_scale(int n, double tolerance, const Array& y, Array& error) {
    Array::template run<launch_scale>("scale", STARPU_RW, n, tolerance, y, error);
}

template <HandWritten Array>
void ode_norm(int n, const Array& x, std::type_identity_t<Array>& norm) {
    Array::template run<launch_norm>("norm", STARPU_W, n, x, norm);
}

template <HandWritten Array>
void ode_copy(int n, const Array& x, Array& copy) {
    Array::template run<launch_copy>("copy", STARPU_W, n, x, copy);
}
