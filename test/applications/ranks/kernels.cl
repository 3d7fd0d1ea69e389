__kernel void axpy_opencl(int n, unsigned a, __global const unsigned* x, __global unsigned* y) {
    const int i = get_global_id(0);
    if (i < n) {
        y[i] += a * x[i];
    }
}

__kernel void ramp_opencl(int n, unsigned first, __global unsigned* y) {
    const int i = get_global_id(0);
    if (i < n) {
        y[i] = first + i;
    }
}

__kernel void blend_opencl(int rows, int cols, __global const unsigned* x, __global unsigned* y) {
    const int i = get_global_id(0);
    if (i < rows * cols) {
        y[i] = 3 * y[i] + x[i];
    }
}
