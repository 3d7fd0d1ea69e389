// The variants that are alike on every target. The including file says what they are NAMED, and how to
// `spread` work over the items.
#include <stdexcept>

#include "scale_add_wrapper.h"
#include "smooth_wrapper.h"
#include "work.hpp"

void NAMED(smooth)(int n, const unsigned* x, unsigned* y) {
    spread<work::smooth>(n, n, x, y);
}

void NAMED(stamp)(int rows, int cols, int stride, unsigned* m) {
    spread<work::stamp>(rows, cols, stride, m);
}

/// It refuses only when it holds scratch memory and has work under way.
void NAMED(smooth_add)(int n, double factor, const unsigned* x, unsigned* y) {
    auto* smoothed = tutti::scratch<unsigned>(static_cast<std::size_t>(n));
    smooth(n, x, smoothed);
    if (factor < 0) {
        throw std::domain_error(work::refusal);
    }
    scale_add(n, factor, smoothed, y);
}
