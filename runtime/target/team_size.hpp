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

}  // namespace tutti::runtime
