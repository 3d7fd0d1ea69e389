#include <stdio.h>

#define real float
enum { MARK_COUNT = 2 };

#include "peppher.h"

void report_norm() {
    real values[] = {1, 2, 3, 4};
    real result = -1;
    squared_norm(values, 4, &result);
    printf("squared norm %g\n", result);
}
