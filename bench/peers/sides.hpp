// The two runtimes cannot run at once, so each goes through all the jobs, and fills in their cases.
#pragma once

#include <filesystem>
#include <vector>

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
    ~Baseline();
    Baseline(const Baseline&) = delete;
    Baseline& operator=(const Baseline&) = delete;

    void time(std::vector<Job>& jobs, SetUp set_up, Patience patience) const;

private:
    bool may_spare_core_;
    std::filesystem::path models_;
};
