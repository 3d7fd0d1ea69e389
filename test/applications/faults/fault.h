#pragma once

#include <stdlib.h>
#include <string.h>

typedef float real;

static inline int has_fault(const char* name) {
    const char* fault = getenv("FAULT");
    return fault != NULL && strcmp(fault, name) == 0;
}
