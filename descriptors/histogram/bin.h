// The one formula for a value's bin. It has a subtraction and then a multiplication, which cannot be fused,
// and every target rounds both alike. The division is done once, on the host. In double precision, no finite
// bounds can overflow.
#ifndef TUTTI_LIBRARY_BIN_H
#define TUTTI_LIBRARY_BIN_H

#include "../common/portable.h"

// Returns `bins` for a value that is not counted.
TUTTI_PORTABLE int histogram_bin(double value, double low, double high, double scale, int bins) {
    const double place = (value - low) * scale;
    const double last = bins - 1;
    const double inside = place < last ? place : last;
    const double unless_low = value >= low ? inside : bins;
    return (int)(value < high ? unless_low : bins);
}

#endif
