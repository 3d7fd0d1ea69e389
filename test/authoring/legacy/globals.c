#include <stdio.h>

static double heat[2][2];
static double total;
static int calls;

static void add_to(int cell, double amount) {
    heat[cell][1] += amount;
}

static void add_one(double* cells) {
    cells[1] += 1;
}

#pragma tutti interface
void deposit(double amount) {
    add_to(1, amount);
}

#pragma tutti interface
void lend(int row) {
    add_one(heat[row]);
}

#pragma tutti interface
void gather(int row) {
    total += heat[row][1];
}

#pragma tutti interface
double look_up(int row) {
    const double* cells = heat[row];
    ++calls;
    return cells[1];
}

int main(void) {
    deposit(2);
    lend(1);
    gather(1);
    const double found = look_up(1);
    printf("heat %g, total %g, found %g\n", heat[1][1], total, found);
    return 0;
}
