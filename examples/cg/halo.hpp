// The program's own MPI, which knows nothing of Tutti. Every rank makes each of these calls.
// MPI's default handler ends the job on a fault, so no result is looked at.
#pragma once

#include <mpi.h>

#include <vector>

#include "system.hpp"

namespace cg {

/// Brings each rank the values of its ghosts.
class Halo {
public:
    explicit Halo(const System& system);

    bool has_neighbours() const { return !neighbours_.empty(); }

    /// Sends the outbox and fills the inbox.
    void exchange();

    std::vector<int> indices;    ///< the rows of this rank that others need, rank after rank
    std::vector<double> outbox;  ///< an element for each of those
    std::vector<double> inbox;   ///< an element for each ghost

private:
    struct Neighbour {
        int rank;
        int first_sent;
        int sent;
        int first_received;
        int received;
    };

    std::vector<Neighbour> neighbours_;
    std::vector<MPI_Request> requests_;
};

inline void sum_over_ranks(double* values, int count) {
    MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

}  // namespace cg
