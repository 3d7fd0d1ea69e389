#include <stdio.h>

#include "shapes.h"

/* The descriptors use what that header declares. */
#include "peppher.h"

/* With an argument, it also calls the interfaces that have only host variants. */
int main(int argc, char** argv) {
    PEPPHER_INITIALIZE();
    int x[] = {1, 2};
    outer(2, x);
    printf("nested: %d %d\n", x[0], x[1]);

    /* Often enough for a variant that is wrongly allowed to be explored. */
    for (int round = 0; round < 10; ++round) {
        int chosen[3];
        pick(9, &chosen[0]);
        pick(10, &chosen[1]);
        pick(100, &chosen[2]);
        printf("picked: %d %d %d\n", chosen[0], chosen[1], chosen[2]);
    }

    int position = 1;
    step(&position);
    printf("stepped: %d\n", position);

    int cells[2 * 3 * 4 + 1] = {0};
    const double size = volume((struct Vector3){2, 3, 4}, cells, 5);
    printf("volume: %g, cells: %d %d %d\n", size, cells[0], cells[23], cells[24]);

    if (argc > 1) {
        printf("greeted: %d\n", greet());
        fflush(stdout);
        stranded(argv[1][0] == '1');
        printf("carried on\n");
    }
    PEPPHER_SHUTDOWN();
    return 0;
}
