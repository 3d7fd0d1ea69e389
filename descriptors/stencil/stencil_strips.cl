#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#include "strip.h"

__kernel void stencil_strips(uint rows, uint cols, double centre, double neighbour,
                             __global const double* restrict in, __global double* restrict out) {
    stencil_strip(get_global_id(0), rows, cols, centre, neighbour, in, out);
}
