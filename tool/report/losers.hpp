// The variants that never win, as far as the store alone can tell: it holds no constraints and no ranges.
#pragma once

#include "report/learnt.hpp"

namespace tutti::tool::report {

struct Loser {
    std::string variant;
    std::size_t points = 0;
    double least_lag = 0;  ///< its time over the best rival's, where that is least
};

/// At each of a loser's points, some rival on the same device, with no more threads, is surely faster.
/// So copies cannot turn the order, and neither can a lack of cores.
std::vector<Loser> losers_in(LearntComponent& component);

}  // namespace tutti::tool::report
