__kernel void axpy(__global T* x, __global T* y, __global int* mark, T a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
    *mark = 300 + sizeof(T);
}
