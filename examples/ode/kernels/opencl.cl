#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#include "elements.h"

kernel void ode_clear(global double* norm) {
    if (get_global_id(0) == 0) {
        *norm = 0;
    }
}

kernel void ode_norm(int n, global const double* x, global long* norm) {
    double largest = 0;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
        largest = fmax(largest, fabs(x[i]));
    }
    // Doubles that are not negative are ordered as their bits are.
    atom_max(norm, as_long(largest));
}

kernel void ode_advect(int n, double speed, global const double* y, global double* slope) {
    if (get_global_id(0) < n) {
        advect_at(get_global_id(0), n, speed, y, slope);
    }
}

kernel void ode_diffuse(int n, double rate, global const double* y, global double* slope) {
    if (get_global_id(0) < n) {
        diffuse_at(get_global_id(0), n, rate, y, slope);
    }
}

kernel void ode_stage(int n, double h, global const double* y, global const double* k, global double* stage) {
    if (get_global_id(0) < n) {
        stage_at(get_global_id(0), h, y, k, stage);
    }
}

kernel void ode_advance(int n, double h, global const double* y, global const double* k1,
                        global const double* k2, global const double* k3, global double* next) {
    if (get_global_id(0) < n) {
        advance_at(get_global_id(0), h, y, k1, k2, k3, next);
    }
}

kernel void ode_error(int n, double h, global const double* k1, global const double* k2,
                      global const double* k3, global const double* k4, global double* error) {
    if (get_global_id(0) < n) {
        error_at(get_global_id(0), h, k1, k2, k3, k4, error);
    }
}

kernel void ode_scale(int n, double tolerance, global const double* y, global double* error) {
    if (get_global_id(0) < n) {
        scale_at(get_global_id(0), tolerance, y, error);
    }
}

kernel void ode_copy(int n, global const double* x, global double* copy) {
    if (get_global_id(0) < n) {
        copy_at(get_global_id(0), x, copy);
    }
}
