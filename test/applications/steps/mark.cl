__kernel void mark(float value, __local int* unused, __global int* cube) {
    const size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x < 5 && y < 3 && z < 2) {
        cube[(z * 3 + y) * 5 + x] += (int)value;
    }
}
