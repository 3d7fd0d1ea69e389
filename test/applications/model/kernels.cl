__kernel void negate(__global int* x) {
    *x = -*x;
}
__kernel void set(__global int* x, int value) {
    *x = value;
}
__kernel void add(__global int* x, int value) {
    x[get_global_id(0)] += value;
}

#ifdef BLOCK
__kernel void add_block(__global int* x, int value) {
    *x += value + BLOCK;
}
#endif
