#include "middle_wrapper.h"
#include "shapes.h"

void outer_cpu(int n, int* x) {
    middle(n, x);
    x[0] = -x[0];
}

#define PICK(name, mark)             \
    void name(int n, int* chosen) {  \
        *chosen = 1000 * (mark) + n; \
    }
PICK(pick_small, 1)
PICK(pick_large, 2)
PICK(pick_huge, 3)
PICK(pick_many_gpus, 7)
PICK(pick_many_cores, 8)
PICK(pick_future_library, 9)

double volume_cpu(struct Vector3 box, int* cells, int rounds) {
    for (int i = 0; i < box.x * box.y * box.z; ++i) {
        cells[i] += rounds;
    }
    return box.x * box.y * box.z + 0.25;
}

int greet_first(void) {
    return 1;
}
int greet_second(void) {
    return 2;
}
void stranded_cpu(int n) {
    (void)n;
}
