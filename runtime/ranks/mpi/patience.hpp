// StarPU-MPI's thread spins for as long as any message is awaited, which would take a core from the calls
// that run meanwhile. So it is made to nap while nothing is under way.
#pragma once

#include <mpi.h>

namespace tutti::runtime {

/// As MPI_Test.
int test_patiently(MPI_Request* request, int* is_done, MPI_Status* status);

/// While one lives, the thread does not nap. It would hold a lock that others need to give it work.
class Rousing {
public:
    Rousing();
    ~Rousing();
    Rousing(const Rousing&) = delete;
    Rousing& operator=(const Rousing&) = delete;
};

}  // namespace tutti::runtime
