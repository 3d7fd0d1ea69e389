kernel void add(global const float* x, global float* y, global float* sums, int written) {
    const int i = get_global_id(0);
    y[i] += x[i];
    if (i < written) {
        sums[i] = y[i];
    }
}
