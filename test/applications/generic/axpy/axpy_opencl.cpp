#include "../launch.h"

template <typename T>
void axpy_opencl(int n, T a, T* x, T* y, int* mark) {
    const void* buffers[] = {x, y, mark};
    clSetKernelArg(tutti_opencl_kernel("axpy"), 3, sizeof a, &a);
    launch("axpy", n, 3, buffers, 0, nullptr);
}
