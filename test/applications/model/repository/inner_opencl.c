#include "../launch.h"

void inner_opencl(int n, int* x) {
    launch("append_digit", n, 1, (const void*[]){x}, 0, NULL);
}
