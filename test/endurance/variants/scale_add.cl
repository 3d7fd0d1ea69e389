__kernel void scale_add(int n, uint factor, __global const uint* x, __global uint* y) {
    for (int item = get_global_id(0); item < n; item += get_global_size(0)) {
        y[item] = 3 * y[item] + factor * x[item];
    }
}
