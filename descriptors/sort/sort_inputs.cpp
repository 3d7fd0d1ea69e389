// The keys that Tutti would make up have one sign and two exponents, which saves a radix sort some work.
#include "../common/inputs.hpp"
#include "sort_wrapper.h"

void sort_inputs(int n) {
    const auto keys = tutti::library::random_floats(n);
    const auto sorted = tutti::library::uninitialised<float>(n);
    ::sort(n, keys.get(), sorted.get());
}
