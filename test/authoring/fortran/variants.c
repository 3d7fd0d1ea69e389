#include "types.h"

#pragma tutti variant
bool add_up(Index n, Mode mode, bool negates, const Real* x, Real* sum) {
    *sum = 0;
    for (Index i = 0; i < n; ++i) {
        *sum += x[i] * (mode == DOUBLED ? 2 : 1) * (negates ? -1 : 1);
    }
    return *sum < 0;
}

#pragma tutti variant
float _Complex turn(int n, float _Complex by, float _Complex* z) {
    for (int i = 0; i < n; ++i) {
        z[i] *= by;
    }
    return by * by;
}

#pragma tutti variant
Real weigh(int count, const Body* bodies, struct Weigh weights) {
    return bodies[count - 1].place[0][2] * weights.n + weights.body.place[1][0] * weights.N;
}

#pragma tutti variant(digits)
int digits_cpu(int a, int b, int c, int d, int e, int f) {
    return a + 10 * (b + 10 * (c + 10 * (d + 10 * (e + 10 * f))));
}

#pragma tutti variant
void bump(RowHandle row, float by) {
    for (int i = 0; i < row->length; ++i) {
        row->cells[i] += by;
    }
}

#pragma tutti variant
char last_of(int n, const char* text) {
    return text[n - 1];
}

#pragma tutti variant(daxpy_) when(*n >= 3)
void daxpy_long(const int* n, const double* a, const double* x, double* y) {
    for (int i = 0; i < *n; ++i) {
        y[i] += *a * x[i];
    }
}

#pragma tutti variant(daxpy_) when(*n < 3)
void daxpy_short(const int* n, const double* a, const double* x, double* y) {
    for (int i = 0; i < *n; ++i) {
        y[i] -= *a * x[i];
    }
}

#pragma tutti variant
int either(Either value) {
    return value.whole;
}

#pragma tutti variant
int tight(struct Tight value) {
    return value.count;
}

#pragma tutti variant
int twin(void) {
    return 1;
}

#pragma tutti variant
int Twin(void) {
    return 2;
}

#pragma tutti variant
int _private(void) {
    return 3;
}
