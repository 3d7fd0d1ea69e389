/* Embedding must keep "quotes", a \ backslash, ??/ trigraphs and µ as they are. */
__kernel void scale_all(__global float* values, float factor, __global int* marks) {
    values[get_global_id(0)] *= factor;
    if (get_global_id(0) == 0) {
        marks[0] = sizeof "\"\n?";
    }
}
