#include <vector>

#include "../../splitting/running.hpp"

template <auto Work, class... Arguments>
static void spread(int items, Arguments... arguments) {
    run<Work>(0, items, arguments...);
}

#include "common.hpp"

void scale_add_cpu(int n, double factor, const unsigned* x, unsigned* y) {
    spread<work::scale_add>(n, static_cast<unsigned>(factor), x, y);
}

void copy_x(int n, double /*factor*/, const unsigned* x, unsigned* /*y*/) {
    tutti::keep<std::vector<unsigned>>(x, x + n);
}

/// A state that is stale shows in the result, and one that is never released in the heap.
void scale_add_prepared(int n, double factor, const unsigned* /*x*/, unsigned* y) {
    scale_add_cpu(n, factor, tutti::prepared<std::vector<unsigned>>().data(), y);
}

void total_cpu(int n, const unsigned* x, unsigned* sum) {
    run<work::total>(n, x, sum);
}
