#include "add_up.hpp"

void reduce_cpu(int n, const double* x, double* sum) {
    *sum = tutti::library::add_up(x, n);
}
