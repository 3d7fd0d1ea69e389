#define FOR_OPENCL
#include <tutti/opencl.hpp>

#include "../../splitting/running.hpp"

template <auto Work, class... Arguments>
static void spread(int items, Arguments... arguments) {
    run<Work>(0, items, arguments...);
}

#include "common.hpp"

/// The only real kernel, since each takes PoCL a second to build. It would build anew for each size of group.
void scale_add_opencl(int n, double factor, const unsigned* x, unsigned* y) {
    tutti::opencl_launch("scale_add", 64, 64, n, static_cast<unsigned>(factor), x, y);
}

void total_opencl(int n, const unsigned* x, unsigned* sum) {
    run<work::total>(n, x, sum);
}
