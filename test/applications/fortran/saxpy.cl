__kernel void saxpy_kernel(int n, float a, __global const float* x, __global float* y) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
