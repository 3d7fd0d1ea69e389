// Times several ways of running one case, in turns.
#pragma once

#include <functional>
#include <limits>

#include "run.hpp"

struct Contender {
    std::string name;
    /// Runs the case once, from a state that has been reset.
    std::function<Timing()> time;
    bool is_always_repeated = false;
};

struct Patience {
    int least_rounds = 3;  ///< after the one that warms up
    double seconds = 0;    ///< further rounds start until the case has taken this long
    double time_to_beat = std::numeric_limits<double>::infinity();  ///< of a contender from another contest
};

/// Each contender's median run. Every run's results are compared with the case's first.
std::vector<Timing> hold_contest(const Job& job, Case& one, Run& run,
                                 const std::vector<Contender>& contenders, const Patience& patience);
