// Each interface's variant for one target. The including file says what they are named, and how they run.
#include "running.hpp"
#include "work.hpp"

void NAMED(blur)(int rows, int cols, int reach, const int* in, int* out) {
    run<work::blur>(rows, cols, reach, in, out);
}

void NAMED(relax)(int n, int* x) {
    run<work::relax>(n, x);
}

void NAMED(tally)(int n, const int* weights, const int* columns, int* pairs, int* y, long* sum, double* least,
                  int* most) {
    run<work::tally>(n, weights, columns, pairs, y, sum, least, most);
}

void NAMED(gather)(int n, int /*entries*/, int base, int* values, const int* offsets, const int* columns,
                   const int* x, const int* b, int* y) {
    run<work::gather>(n, base, values, offsets, columns, x, b, y);
}
