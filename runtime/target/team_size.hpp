#pragma once

#include <omp.h>

namespace tutti::runtime {

/// Sets the threads of the parallel regions that start while it lives, and leaves the application's own count
/// as it was. A sequential variant gets one thread, in case a library that it calls uses OpenMP.
class TeamSize {
public:
    explicit TeamSize(int threads) : before_(omp_get_max_threads()) { omp_set_num_threads(threads); }
    ~TeamSize() { omp_set_num_threads(before_); }
    TeamSize(const TeamSize&) = delete;
    TeamSize& operator=(const TeamSize&) = delete;

private:
    int before_;
};

/// While it lives, a parallel region has just the threads that it asks for. Afterwards, OpenMP's other
/// settings are the application's again too.
class ExactTeams {
public:
    ExactTeams() : was_dynamic_(omp_get_dynamic()), levels_(omp_get_max_active_levels()) {
        omp_get_schedule(&schedule_, &chunk_);
        omp_set_dynamic(0);
    }
    ~ExactTeams() {
        omp_set_dynamic(was_dynamic_);
        omp_set_max_active_levels(levels_);
        omp_set_schedule(schedule_, chunk_);
    }
    ExactTeams(const ExactTeams&) = delete;
    ExactTeams& operator=(const ExactTeams&) = delete;

private:
    int was_dynamic_;
    int levels_;
    omp_sched_t schedule_{};
    int chunk_ = 0;
};

}  // namespace tutti::runtime
