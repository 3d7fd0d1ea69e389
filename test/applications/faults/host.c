#include <signal.h>
#include <tutti/variant.h>
#include <unistd.h>

#include "fault.h"

void add_plain(int n, const real* x, real* y, real* sums) {
    for (int i = 0; i < n; ++i) {
        sums[i] = y[i] += x[i];
    }
    /* The suspect is the faster, so it would be chosen. */
    usleep(2000);
}

static void misbehave(void) {
    if (has_fault("crash")) {
        raise(SIGSEGV);
    } else if (has_fault("exit")) {
        exit(0);
    } else if (has_fault("fail")) {
        tutti_fail("out of tune");
    }
    while (has_fault("hang")) {
        pause();
    }
}

void add_suspect(int n, const real* x, real* y, real* sums) {
    if (n > 100) {
        misbehave();
    }
    const int written = has_fault("half") ? n / 2 : n;
    const int accumulates = has_fault("accumulate");
    for (int i = 0; i < n; ++i) {
        y[i] += x[i];
    }
    for (int i = 0; i < written; ++i) {
        sums[i] = accumulates ? sums[i] + y[i] : y[i];
    }
    y[5] *= has_fault("differ") ? 1.001F : has_fault("round") ? 1.0000002F : 1;
    if (has_fault("after")) {
        y[n] += x[n];
    } else if (has_fault("before")) {
        sums[-1] = 0;
    } else if (has_fault("input")) {
        ((real*)x)[3] = 0;
    }
}

long number_plain(int rows, int cols, int stride, int* grid) {
    for (int index = 0; index < rows * cols; ++index) {
        grid[index / cols * stride + index % cols] = index;
    }
    return (long)rows * cols;
}

long number_suspect(int rows, int cols, int stride, int* grid) {
    const long count = number_plain(rows, cols, stride, grid);
    grid[stride + 2] *= has_fault("sign") ? -1 : 1;
    if (has_fault("padding") && stride > cols) {
        grid[cols] = 0;
    }
    return count + has_fault("result");
}
