#pragma once

#include <string>
#include <vector>

#include "workload.hpp"

struct Rules {
    /// In the order of their turns: the first two share a start of the runtime, and the rest go by
    /// importance.
    std::vector<std::string> contenders = {"auto", "gpu",  "fcfs",  "heft", "dmda",
                                           "pams", "pats", "padas", "cores"};
    int rounds = 3;
    double seconds = 30;  ///< after which no turn of a later round than the first begins
    std::string graph_path;
};

/// Prints each result when it is known. False if any contender failed.
bool hold_contest(const Workload& workload, const Rules& rules);

/// Collective: times Tutti while the ranks share the tiles.
void time_on_ranks(const Workload& workload, const pathology::Ranks& ranks, int runs);

void complain(const std::string& cause);
