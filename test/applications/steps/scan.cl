/* These refuse any group but the BLOCK that they were built for. */
#define OF_BLOCK __attribute__((reqd_work_group_size(BLOCK, 1, 1)))

__kernel OF_BLOCK void scan_groups(int n, __global const int* x, __local int* shared, __global int* sums,
                                   __global int* totals) {
    const int i = get_global_id(0);
    const int own = get_local_id(0);
    shared[own] = i < n ? x[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (int other = 0; other <= own; ++other) {
        sum += shared[other];
    }
    if (i < n) {
        sums[i] = sum;
    }
    if (own == BLOCK - 1) {
        totals[get_group_id(0)] = sum;
    }
}

__kernel OF_BLOCK void add_totals(int n, __global const int* totals, __global int* sums) {
    const int i = get_global_id(0);
    for (int group = 0; i < n && group < i / BLOCK; ++group) {
        sums[i] += totals[group];
    }
}
