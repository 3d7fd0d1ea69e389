#define ELEMENT
#define GLOBAL __global
#include "elements.h"

__kernel void label(__global int* lengths, int n) {
    lengths[get_global_id(0)] = n;
}
__kernel void twice(__global int* x, __global int* y) {
    y[get_global_id(0)] = 2 * x[get_global_id(0)];
}
__kernel void gemm(GEMM_PARAMETERS) {
    gemm_element(get_global_id(0), GEMM_ARGUMENTS);
}
__kernel void sparse(SPARSE_PARAMETERS) {
    sparse_element(get_global_id(0), SPARSE_ARGUMENTS);
}
