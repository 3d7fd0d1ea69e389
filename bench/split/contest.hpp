// Times Tutti's own choice against each side alone and against the best cuts of a sweep.
#pragma once

#include "sweep.hpp"

struct Timed {
    Way way;
    double seconds = 0;
};

struct Outcome {
    Timed first;  ///< Tutti's choice before any forced call has taught its models
    Timed tutti;  ///< and in the final rounds, from which the rest come too
    Timed host;
    Timed device;
    Timed best_cut;  ///< of those with several parts, or ordered
    Sweep sweep;
    int rounds = 0;
};

bool has_device_variant(const std::string& interface);

/// Aims to take `seconds`. Throws if results differ.
Outcome hold_contest(const Workload& workload, const std::string& interface, double seconds);
