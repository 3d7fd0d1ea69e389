__kernel void append_digit(__global int* x) {
    x[get_global_id(0)] = 10 * x[get_global_id(0)] + 4;
}
