#pragma once

#include <complex>

struct Padded {
    char tag;
    double value;
};
