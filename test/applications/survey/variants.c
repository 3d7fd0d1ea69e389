#include <stdbool.h>
#include <stdio.h>
#include <tutti/variant.h>
#include <unistd.h>

#include "types.h"

const char* last_to_run;

static void run_as(const char* name, int is_slow) {
    last_to_run = name;
    if (is_slow) {
        usleep(3000);
    }
}

void lone_cpu(int n, const int* indices) {
    for (int i = 0; i < n; ++i) {
        if (indices[i] < 0 || indices[i] >= n) {
            tutti_fail("an index is out of bounds");
        }
    }
}

void point_cpu(int n) {
    run_as("point", n != 7);
}

void barred_small(int n) {
    run_as("small", n);
}

void barred_large(int n) {
    run_as("large", n);
}

void picky_any(int m, int n) {
    run_as("any", m + n);
}

void picky_odd(int m, int n) {
    if (m % 7 != 0 || n % 11 != 3) {
        tutti_fail("its constraint does not hold");
    }
    run_as("odd sizes", 0);
}

void moody_even(mode which) {
    run_as("e", which % 2 == 1);
}

void moody_odd(mode which) {
    run_as("o", which % 2 == 0);
}

void sparse_flat(double density, bool is_sorted) {
    run_as("flat", density >= 0 || is_sorted);
}

void sparse_steep(double density, bool is_sorted) {
    usleep((useconds_t)(density * (is_sorted ? 20000 : 30000)));
}

void stepping_quick(int steps) {
    run_as("quick", steps > 1);
}

void stepping_slow(int steps) {
    run_as("slow", steps <= 1);
}

void undeclared_cpu(mode how, count steps, place where, char letter) {
    printf("%d %u %d %c\n", how, steps, where.x, letter);
}
