#pragma once

#include "calls.hpp"

/// Calls `visit(name, array)` for each array that a tile's calls write.
template <template <class> class Array, class Visit>
void for_each_written(const pathology::TileCalls<Array>& calls, const Visit& visit) {
    visit("darkness", calls.darkness);
    visit("reddish", calls.reddish);
    visit("red", calls.red);
    visit("warm", calls.warm);
    visit("blood", calls.blood);
    visit("weak", calls.weak);
    visit("stain", calls.stain);
    visit("gradient", calls.gradient);
    visit("one", calls.one);
    visit("other", calls.other);
    visit("squares", calls.squares);
    visit("relief", calls.relief);
    visit("labels", calls.labels);
    visit("shapes", calls.shapes);
    visit("of_stain", calls.of_stain);
    visit("of_gradient", calls.of_gradient);
    visit("nuclei", calls.first_nuclei);
}
