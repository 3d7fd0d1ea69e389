#include "launch.h"
#include "middle_wrapper.h"
#include "shapes.h"

void outer_opencl(int n, int* x) {
    middle(n, x);
    launch("negate", 1, 1, (const void*[]){x}, 0, NULL);
}

void pick_opencl_small(int n, int* chosen) {
    launch("set", 1, 1, (const void*[]){chosen}, 1, (int[]){4000 + n});
}
void pick_opencl_large(int n, int* chosen) {
    launch("set", 1, 1, (const void*[]){chosen}, 1, (int[]){5000 + n});
}

double volume_opencl(struct Vector3 box, int* cells, int rounds) {
    launch("add", box.x * box.y * box.z, 1, (const void*[]){cells}, 1, &rounds);
    return box.x * box.y * box.z + 0.5;
}
