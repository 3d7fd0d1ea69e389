// The same calls as hand-written StarPU tasks, under dmda. Each of these stops Tutti.
#pragma once

#include <memory>

#include "../../test/runtime/scratch_folder.hpp"
#include "times.hpp"
#include "turn.hpp"

class Baseline {
public:
    /// Tutti must have been started before, since it keeps StarPU from resetting the GPU.
    Baseline(const Workload& workload, bool has_gpu) : workload_(workload), has_gpu_(has_gpu) {}

    /// Measures them, unless a turn has.
    const Times& times();

    void take_turn(Record& record);

private:
    /// Starts StarPU for `action`, by when the times are measured.
    void with_starpu(const std::function<void()>& action);

    const Workload& workload_;
    bool has_gpu_;
    ScratchFolder models_;
    Times times_;
    bool is_measured_ = false;
    std::shared_ptr<char> memory_;  ///< of all slots; it is pinned once, and outlives each StarPU
    int turns_ = 0;
};
