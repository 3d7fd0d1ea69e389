#include <stdio.h>

#include "components.hpp"

void count_cpu(int length, const char* text) {
    printf("counted %.*s\n", length, text);
}

int main(void) {
    double x[48] = {2};
    x[47] = 6;
    smooth(48, 1, x);
    printf("smoothed to %g by the %s variant\n", x[0], x[1] < 0 ? "dawdling" : "fast");
    count(3, "abcdef");
    return 0;
}
