// The two runtimes cannot run at once, so each goes through all the jobs, and fills in their cases.
#pragma once

#include <vector>

#include "../../test/runtime/scratch_folder.hpp"
#include "contest.hpp"

/// Starts Tutti.
bool tutti_has_gpu();

/// Tutti's own choice, and each target forced.
void time_tutti(std::vector<Job>& jobs, const Patience& patience);

/// Plain StarPU, with a model folder of its own that lasts as long as this does.
class Baseline {
public:
    /// Has StarPU measure the bus. That resets the GPU, so it must come before anything else uses CUDA.
    explicit Baseline(bool may_spare_core);

    void time(std::vector<Job>& jobs, SetUp set_up, Patience patience) const;

private:
    bool may_spare_core_;
    ScratchFolder models_;
};
