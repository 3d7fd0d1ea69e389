__kernel void shift_items(float by, __global float* x) {
    x[get_global_id(0)] += by;
}
