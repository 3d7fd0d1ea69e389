// Each work-group writes the sum of its share of x. Sums are made in a fixed order.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define GROUP 256
#define EACH 8

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void reduce_groups(uint n,
                                                                               __global const double* x,
                                                                               __global double* sums) {
    __local double partial[GROUP];
    const uint item = get_local_id(0);
    double sum = 0;
    // Unsigned, because a step past the last element may exceed INT_MAX.
    for (uint first = get_group_id(0) * GROUP * EACH + item; first < n; first += get_global_size(0) * EACH) {
#pragma unroll
        for (uint i = 0; i < EACH; ++i) {
            sum += first + i * GROUP < n ? x[first + i * GROUP] : 0;
        }
    }
    partial[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 16) {
        for (uint other = item + 16; other < GROUP; other += 16) {
            sum += partial[other];
        }
        partial[item] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
        for (uint other = 1; other < 16; ++other) {
            sum += partial[other];
        }
        sums[get_group_id(0)] = sum;
    }
}
