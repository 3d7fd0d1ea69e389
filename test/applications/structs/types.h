#pragma once

typedef struct Csr {
    int rows;
    int nonzeros;
    const int* offsets;
    const int* columns;
    int* const values;
    const char* name;
} Csr;

typedef struct Mesh {
    int rows;
    int cols;
    int pitch;
    int* __restrict cells;
} Mesh;

typedef struct Domain {
    int steps;
    Mesh mesh;
    char* title;
} Domain;

typedef struct Bins {
    int count;
    int gain;
    const int* ends;
    const int* items;
    int* sums;
} Bins;
