#include "halo.hpp"

#include <algorithm>
#include <numeric>

#include "loops.hpp"

namespace cg {

Halo::Halo(const System& system) : inbox(system.ghosts.size()) {
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    std::vector<int> first_received(ranks);
    std::vector<int> received(ranks);
    const auto ghosts_before = [&](long row) {
        return static_cast<int>(std::ranges::lower_bound(system.ghosts, row) - system.ghosts.begin());
    };
    for (int rank = 0; rank < ranks; ++rank) {
        const Share share = share_of(system.all_rows, rank, ranks);
        first_received[rank] = ghosts_before(share.first);
        received[rank] = ghosts_before(share.end) - first_received[rank];
    }

    // Each rank tells the owners of its ghosts what to send.
    std::vector<int> first_sent(ranks);
    std::vector<int> sent(ranks);
    MPI_Alltoall(received.data(), 1, MPI_INT, sent.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::exclusive_scan(sent.begin(), sent.end(), first_sent.begin(), 0);
    indices.resize(first_sent.back() + sent.back());
    outbox.resize(indices.size());
    MPI_Alltoallv(system.ghosts.data(), received.data(), first_received.data(), MPI_INT, indices.data(),
                  sent.data(), first_sent.data(), MPI_INT, MPI_COMM_WORLD);
    for (int& index : indices) {
        index -= system.first_row;
    }
    for (int rank = 0; rank < ranks; ++rank) {
        if (sent[rank] > 0 || received[rank] > 0) {
            neighbours_.push_back({rank, first_sent[rank], sent[rank], first_received[rank], received[rank]});
        }
    }
    requests_.resize(2 * neighbours_.size());
}

void Halo::exchange() {
    MPI_Request* request = requests_.data();
    for (const Neighbour& one : neighbours_) {
        MPI_Irecv(inbox.data() + one.first_received, one.received, MPI_DOUBLE, one.rank, 0, MPI_COMM_WORLD,
                  request++);
        MPI_Isend(outbox.data() + one.first_sent, one.sent, MPI_DOUBLE, one.rank, 0, MPI_COMM_WORLD,
                  request++);
    }
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
}

}  // namespace cg
