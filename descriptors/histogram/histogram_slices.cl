// slices.hpp says how the work is shared out.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#include "bin.h"

#define GROUP 256
#define EACH 8
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))

// Indices are unsigned, because a step past the last value may exceed INT_MAX.
uint first_index(void) {
    return get_group_id(0) * GROUP * EACH + get_local_id(0);
}

void find_bins(uint first, uint n, __global const float* x, double low, double high, double scale, int bins,
               uint* found) {
#pragma unroll
    for (uint i = 0; i < EACH; ++i) {
        const uint index = first + i * GROUP;
        found[i] = histogram_bin(index < n ? x[index] : INFINITY, low, high, scale, bins);
    }
}

KERNEL void histogram_slices(uint n, __global const float* x, double low, double high, double scale, int bins,
                             uint slice_bins, __local uint* table, __global uint* counts) {
    const uint first_bin = get_group_id(1) * slice_bins;
    const uint size = min(slice_bins, bins - first_bin);
    for (uint bin = get_local_id(0); bin < size; bin += GROUP) {
        table[bin] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint first = first_index(); first < n; first += get_global_size(0) * EACH) {
        uint found[EACH];
        find_bins(first, n, x, low, high, scale, bins, found);
#pragma unroll
        for (uint i = 0; i < EACH; ++i) {
            // A bin before the slice wraps round to one far beyond it.
            if (found[i] - first_bin < size) {
                atomic_inc(table + (found[i] - first_bin));
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < size; bin += GROUP) {
        if (get_num_groups(0) == 1) {
            counts[first_bin + bin] = table[bin];
        } else if (table[bin] > 0) {
            atomic_add(counts + first_bin + bin, table[bin]);
        }
    }
}

KERNEL void histogram_directly(uint n, __global const float* x, double low, double high, double scale,
                               int bins, __global uint* counts) {
    for (uint first = first_index(); first < n; first += get_global_size(0) * EACH) {
        uint found[EACH];
        find_bins(first, n, x, low, high, scale, bins, found);
#pragma unroll
        for (uint i = 0; i < EACH; ++i) {
            if (found[i] < (uint)bins) {
                atomic_inc(counts + found[i]);
            }
        }
    }
}
