#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void transpose(global const float* points, global float* by_axis, int count, int dimensions) {
    const long point = get_global_id(0);
    for (long axis = 0; point < count && axis < dimensions; ++axis) {
        by_axis[axis * count + point] = points[point * dimensions + axis];
    }
}

kernel void label_points(global const float* by_axis, global const float* centres, global int* labels,
                         int count, int dimensions, int clusters) {
    const long point = get_global_id(0);
    if (point >= count) {
        return;
    }
    float least = FLT_MAX;
    int nearest = 0;
    for (int cluster = 0; cluster < clusters; ++cluster) {
        float distance = 0;
        for (long axis = 0; axis < dimensions; ++axis) {
            const float step = by_axis[axis * count + point] - centres[cluster * dimensions + axis];
            distance += step * step;
        }
        if (distance < least) {
            least = distance;
            nearest = cluster;
        }
    }
    labels[point] = nearest;
}

// A work-item has one column of one chunk's totals to itself.
kernel void add_points(global const float* points, global const int* labels, global double* partials,
                       int count, int dimensions, int clusters, int chunks) {
    const int columns = dimensions + 1;
    const long chunk = get_global_id(0) / columns;
    const int axis = get_global_id(0) % columns;
    if (chunk >= chunks) {
        return;
    }
    global double* column = partials + chunk * clusters * columns + axis;
    for (int cluster = 0; cluster < clusters; ++cluster) {
        column[cluster * columns] = 0;
    }
    for (long point = count * chunk / chunks; point < count * (chunk + 1) / chunks; ++point) {
        column[labels[point] * columns] += axis < dimensions ? points[point * dimensions + axis] : 1.0f;
    }
}

kernel void add_chunks(global const double* partials, global double* totals, int entries, int chunks) {
    const long entry = get_global_id(0);
    if (entry >= entries) {
        return;
    }
    double sum = 0;
    for (long chunk = 0; chunk < chunks; ++chunk) {
        sum += partials[chunk * entries + entry];
    }
    totals[entry] = sum;
}
