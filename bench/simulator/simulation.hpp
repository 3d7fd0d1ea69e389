// Runs a pipeline in simulated time, under the runtime's own pool and strategies.
#pragma once

#include <string_view>

#include "pipeline.hpp"

namespace simulator {

struct Conditions {
    /// Each operation's estimate on each kind of place is off by up to this share, throughout a run.
    double estimate_error = 0;
    /// Each tile takes up to this share more or less than the usual.
    double tile_spread = 0.2;
    /// What a task takes from a core, or from the thread that feeds a device, beside its own time.
    double task_s = 30e-6;
    /// As with pageable memory, a device runs no kernel while it copies.
    bool copies_stop_kernels = false;
    /// They share the tiles. Each asks one manager for another whenever its window has room.
    int nodes = 1;
    unsigned seed = 1;
};

struct Outcome {
    double makespan_s = 0;
    double bytes_copied = 0;
    std::vector<double> busy_s;  ///< by space, over all its workers and all nodes
};

Outcome simulate(const Pipeline& pipeline, std::string_view strategy, const Conditions& conditions);

}  // namespace simulator
