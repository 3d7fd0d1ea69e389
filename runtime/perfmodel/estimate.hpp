#pragma once

#include "support/seconds.hpp"

namespace tutti::runtime {

struct Estimate {
    Seconds seconds = 0;
    /// The truth is likely to lie between seconds / doubt and seconds * doubt.
    double doubt = 0;
    /// This very context has been timed often enough.
    bool settled = false;
    /// It rests on first runs alone, so it is no more than an upper bound.
    bool cold = false;

    bool known() const { return doubt > 0; }
    /// Little better than a guess.
    bool vague() const { return !known() || cold || doubt > 2.5; }
};

}  // namespace tutti::runtime
