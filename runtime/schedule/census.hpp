// Finds out whether a variant has run a wider team than it was given. OpenMP does not say what a
// `num_threads` clause asked for, but the threads that it started stay in the calling thread's pool.
#pragma once

#include <sys/types.h>

#include <vector>

namespace tutti::runtime {

/// It takes some tens of microseconds, so it is for a few calls only.
class Census {
public:
    Census();

    /// The width of this thread's team, if that has grown beyond `given` since; else zero.
    int grown_team(int given) const;

private:
    std::vector<pid_t> before_;
};

}  // namespace tutti::runtime
