#include <stdio.h>
#include <stdlib.h>

#include "types.h"

// The wrappers need the types.
#include "components.hpp"

void spmv_inputs(int rows) {
    int* counting = calloc(rows + 1, sizeof(int));
    int* y = calloc(rows, sizeof(int));
    for (int i = 0; i <= rows; ++i) {
        counting[i] = i;
    }
    const Csr diagonal = {rows, rows, counting, counting, counting, "diagonal"};
    spmv(&diagonal, counting, y);
    free(counting);
    free(y);
}

static void multiply(void) {
    const int offsets[] = {0, 2, 3};
    const int columns[] = {0, 1, 1};
    int values[] = {1, 2, 3};
    const int x[] = {10, 100};
    int y[2] = {0};
    const Csr a = {2, 3, offsets, columns, values, "small"};
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, values, sizeof values);
    spmv(&a, x, y);
    spmv(&a, x, y);
    printf("product: %d %d\n", y[0], y[1]);
    tutti_modify(values, sizeof values);
    values[0] = 5;
    spmv(&a, x, y);
    tutti_region_end(region);
    printf("changed: %d %d\n", y[0], y[1]);
}

static void warm(void) {
    int cells[] = {0, 0, -1, 0, 0, -1};
    char title[] = "plate";
    Domain d = {0, {2, 2, 3, cells}, title};
    int lacked_title = heat(&d);
    lacked_title += heat(&d);
    printf("%s: %d %d %d / %d %d %d\n", d.title, cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]);
    printf("steps: %d, pitch: %d, own cells: %d, without title: %d\n", d.steps, d.mesh.pitch,
           d.mesh.cells == cells, lacked_title);
}

// The struct changes while calls that were made with it are still waiting.
static void add_up_in_a_region(void) {
    const int ends[] = {1, 3};
    const int items[] = {1, 2, 3};
    int sums[4] = {0};
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, ends, sizeof ends);
    tutti_region_add(region, items, sizeof items);
    tutti_region_add(region, sums, sizeof sums);
    Bins b = {2, 0, ends, items, sums};
    for (b.gain = 1; b.gain <= 100; ++b.gain) {
        b.sums = b.gain % 2 == 0 ? sums : sums + 2;
        add_up(b);
    }
    tutti_region_end(region);
    printf("sums: %d %d %d %d\n", sums[0], sums[1], sums[2], sums[3]);
}

int main(int argc, char** argv) {
    (void)argv;
    if (argc > 1) {
        return heat(NULL);
    }
    multiply();
    warm();
    add_up_in_a_region();
    return 0;
}
