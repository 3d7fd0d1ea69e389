#pragma once

#include "schedule/cores.hpp"
#include "select/residency.hpp"
#include "support/seconds.hpp"

struct starpu_task;

namespace tutti::runtime {

/// A call, as far as workers are concerned.
struct Job {
    starpu_task* task = nullptr;
    SpaceId space = host_space;
    TeamWish team;
    /// Some operand must come from a device, whose worker then has to be awake.
    bool needs_copies = false;
    bool was_pooled = false;        ///< a strategy has placed it
    bool is_prefetched = false;     ///< StarPU has been asked for its copies, or is about to be
    bool must_stay_queued = false;  ///< while StarPU is asked
    int threads = 1;                ///< as planned, and then as granted
    Seconds predicted = 0;
    Seconds booked = 0;  ///< what it added to its space's backlog
    Seconds queued_at = 0;
    /// When its worker took it, if nothing else was using that device's link; else zero.
    Seconds taken_alone_at = 0;
};

}  // namespace tutti::runtime
