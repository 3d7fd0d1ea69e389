#pragma once

typedef enum { first_mode, last_mode = 40 } mode;
typedef unsigned count;
typedef struct {
    int x, y;
} place;
