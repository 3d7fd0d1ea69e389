#include "launch.h"

void step_opencl(int* x) {
    launch("add_block", 1, 1, (const void*[]){x}, 1, (int[]){1000 * BLOCK});
}
