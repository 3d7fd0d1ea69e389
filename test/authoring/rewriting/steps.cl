__kernel void step_items(int n, __global const int* x, __global int* y) {
    y[get_global_id(0)] = (3 * x[get_global_id(0)] + 1) % 1009;
}

__kernel void add_items(int n, __global const int* x, __global int* sum) {
    *sum = 0;
    for (int i = 0; i < n; ++i) {
        *sum += x[i];
    }
}
