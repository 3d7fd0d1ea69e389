#pragma once
#include <stdbool.h>

typedef double Real;
typedef long Index;
typedef enum { PLAIN, DOUBLED } Mode;
typedef struct {
    char tag;
    Real place[2][3];
} Body;
struct Weigh {
    Body body;
    short n, N;
};
typedef struct {
    int length;
    float* cells;
} Row, *RowHandle;
typedef union {
    int whole;
    float real;
} Either;
struct __attribute__((packed)) Tight {
    char tag;
    int count;
};

#pragma tutti interface in(x[n])out(sum)
bool add_up(Index n, Mode mode, bool negates, const Real* x, Real* sum);
#pragma tutti interface inout(z[n])
float _Complex turn(int n, float _Complex by, float _Complex* z);
#pragma tutti interface in(bodies[count])
Real weigh(int count, const Body* bodies, struct Weigh weights);
#pragma tutti interface
int digits(int digits, int n, int N, int _hidden, int c_int32_t,
           int a_name_that_is_a_good_deal_longer_than_the_sixty_three_letters_allowed);
#pragma tutti interface inout(row->cells[row->length])
void bump(RowHandle row, float by);
#pragma tutti interface in(text[n])
char last_of(int n, const char* text);
#pragma tutti interface in(n, a, x[*n])inout(y[*n])
void daxpy_(const int* n, const double* a, const double* x, double* y);

#pragma tutti interface
int either(Either value);
#pragma tutti interface
int tight(struct Tight value);
#pragma tutti interface
int twin(void);
#pragma tutti interface
int Twin(void);
#pragma tutti interface
int _private(void);
