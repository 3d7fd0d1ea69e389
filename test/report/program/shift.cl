__kernel void shift_kernel(int n, __global float* x) {
    x[get_global_id(0)] += 1;
}
