#pragma tutti variant(smooth) launch(rows)
__kernel void smooth_items(int rows, __global const double* from, __global double* to) {
    const int cols = 6;
    const int first = get_global_id(0) * cols;
    for (int i = first + 1; i < first + cols; ++i) {
        to[i] = from[i - 1] + from[i];
    }
}
