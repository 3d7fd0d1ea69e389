#ifndef SHIFT_H
#define SHIFT_H

typedef float number;

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
#pragma tutti interface inout(x[n]) /* neither a comment, { with a brace,
                                       nor a backslash ends it */ \
    range(n: 1, 1000)  // in(nothing)
// clang-format on
void shift(int n, number by, number x[]);

#ifdef __cplusplus
}
#endif

/* Callers in C and in C++ link to different symbols. */
#pragma tutti interface out(corner)
void corners(int corner[4]);

#endif
