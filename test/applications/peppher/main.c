#include <stdio.h>

/* The descriptors use these, and no header holds them. */
typedef float real;
#define MARK_COUNT 2

#include "peppher.h"

void report_norm();

int main() {
    PEPPHER_INITIALIZE();
    static real values[1000];
    for (int i = 0; i < 1000; ++i) {
        values[i] = i + 2;
    }
    int marks[MARK_COUNT] = {0, -7};
    scale(values, 1000, 1.5f, marks);
    printf("scaled %g %g %g, by %d\n", values[0], values[1], values[999], marks[0]);
    printf("marks: %d %d\n", marks[0], marks[1]);
    report_norm();
#ifdef USE_STARPU
    starpu_task_wait_for_all();
#endif
    PEPPHER_SHUTDOWN();
    return 0;
}
