// Left to itself, training would pass equal bounds.
#include "../common/inputs.hpp"
#include "histogram_wrapper.h"

void histogram_inputs(int n, int bins) {
    const auto x = tutti::library::random_floats(n);
    const auto counts = tutti::library::uninitialised<unsigned>(bins);
    histogram(n, x.get(), -1, 1, bins, counts.get());
}
