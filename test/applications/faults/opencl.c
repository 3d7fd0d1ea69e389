#include "fault.h"
#include "launch.h"

void add_opencl(int n, const real* x, real* y, real* sums) {
    launch("add", n + has_fault("device_after"), 3, (const void*[]){x, y, sums}, 1,
           (int[]){has_fault("device_half") ? n / 2 : n});
}
