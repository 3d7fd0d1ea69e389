#include "launch.h"
#include "model.hpp"

namespace {

void check_gain(const model::Table& t, int* /*y*/) {
    if (t.gain < 0) {
        tutti_fail("the gain is negative");
    }
}

}  // namespace

#pragma tutti variant(model::weigh) target(opencl) prepare(check_gain : t.gain)
void weigh_opencl(const model::Table& t, int* y) {
    const void* const buffers[] = {t.cells, y};
    launch("weigh", t.count, 2, buffers, 1, &t.gain);
}
