/* Heat diffusion on a chip. Nothing here knows of Tutti. */
#include <stdio.h>
#include <stdlib.h>

#include "chip.h"

static int number_from(const char* text, long most) {
    char* end = NULL;
    const long number = strtol(text, &end, 10);
    if (*end != '\0' || number < 1 || number > most) {
        fprintf(stderr,
                "hotspot: error: '%s' is no whole number from 1 to %ld\nusage: hotspot [SIDE [STEPS]]\n",
                text, most);
        exit(2);
    }
    return (int)number;
}

int main(int argc, char** argv) {
    const int side = argc > 1 ? number_from(argv[1], 32768) : 1024;
    const int steps = argc > 2 ? number_from(argv[2], 1000000000) : 200;
    const size_t cells = (size_t)side * (size_t)side;
    float* arrays = malloc(3 * cells * sizeof *arrays);
    if (arrays == NULL) {
        perror("hotspot");
        return 1;
    }
    lay_out_chip(side, side, arrays, arrays + cells);
    const float* kelvins = simulate(side, side, steps, arrays, arrays + cells, arrays + 2 * cells);

    double sum = 0;
    float hottest = kelvins[0];
    for (size_t cell = 0; cell < cells; ++cell) {
        sum += kelvins[cell];
        hottest = kelvins[cell] > hottest ? kelvins[cell] : hottest;
    }
    printf("mean %.2f K\nhottest %.2f K\n", sum / (double)cells, hottest);
    free(arrays);
    return 0;
}
