#pragma once

#include "sides.h"

#ifndef REAL
#define REAL double
#endif

namespace model {

constexpr int width = 3;

struct Pair {
    REAL first;
    REAL second[1];
};

#pragma tutti interface inout(cells[rows][width])
void bump(int rows, double cells[][width]);

#pragma tutti interface in(values[n])out(sums) split(n) reduce(+ : sums)
void add_up(int n, const float* values, Pair* sums);

}  // namespace model
