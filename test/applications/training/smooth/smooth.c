#include <stdio.h>
#include <unistd.h>

void smooth_fast(int n, double weight, double* x) {
    if (n < 16 || n > 1024 || n % 16 != 0 || weight != 1) {
        puts("smooth was called outside its range");
    }
    x[0] = weight * (x[0] + x[n - 1]) / 2;
}

void smooth_dawdling(int n, double weight, double* x) {
    usleep(2000);
    smooth_fast(n, weight, x);
    x[1] = -1;
}
