#include <stdio.h>

void gather_cpu(long n, const int* indices, const float* x, float* sum) {
    *sum = 0;
    for (long i = 0; i < n; ++i) {
        *sum += x[indices[i]];
    }
    static int has_run = 0;
    if (n < 2 || n > 500) {
        puts("gather was called outside its range");
    } else if (!has_run) {
        printf("gathered elements of %g\n", *sum / (float)n);
    }
    has_run = 1;
}
