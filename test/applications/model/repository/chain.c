#include "inner_wrapper.h"

void inner_cpu(int n, int* x) {
    for (int i = 0; i < n; ++i) {
        x[i] = 10 * x[i] + 1;
    }
}

void middle_cpu(int n, int* x) {
    inner(n, x);
    inner(n, x);
}

void middle_opencl(int n, int* x) {
    middle_cpu(n, x);
}

void middle_cuda(int n, int* x) {
    middle_cpu(n, x);
}
