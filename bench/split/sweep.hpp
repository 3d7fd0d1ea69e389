// The search for the best cut, by timing forced ones.
#pragma once

#include <map>

#include "way.hpp"

struct Single {
    std::string variant;
    double seconds = 0;
};

/// Each side's variants, unsplit, with the fastest first.
struct Singles {
    std::vector<Single> host;
    std::vector<Single> device;
};

using Sweep = std::map<Cut, double>;

/// Aims to take `seconds`, by leaving out coarse shares. It always refines the best.
Sweep sweep_cuts(const Workload& workload, const Singles& singles, double seconds);

/// The fastest first.
std::vector<Cut> ranked(const Sweep& sweep);
