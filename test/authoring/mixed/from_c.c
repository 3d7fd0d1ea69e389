#include "shift.h"

#pragma tutti variant(corners)
void corners(int corner[4]) {
    for (int i = 0; i < 4; ++i) {
        corner[i] = i * i;
    }
}

/* An annotated variant of an interface that a descriptor has. */
#pragma tutti variant(count)
void count_c(int* counter) {
    ++*counter;
}

int last_corner(void) {
    int corner[4];
    corners(corner);
    return corner[3];
}
