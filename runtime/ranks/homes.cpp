#include "ranks/homes.hpp"

#include <fmt/core.h>

#include "ranks/job.hpp"
#include "schedule/monitor.hpp"
#include "target/frame.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {

void check_host_may(const Storage& storage, const Footprint& footprint, bool writing) {
    if (is_running_collective && Frame::current() == nullptr) {
        return;
    }
    const Directory& directory = storage.homes->directory;
    const Directory::State* refused =
        directory.find(footprint, [&](const auto& state) { return !directory.allows(state, writing); });
    if (refused == nullptr) {
        return;
    }
    const int rank = membership().rank;
    if (!writing) {
        throw Error(
            fmt::format("rank {0} reads elements that live on rank {1}, and that have not been fetched since "
                        "they were last written; have every rank call fetch_to({0}) or fetch_to_all() first",
                        rank, refused->home));
    }
    if (refused->home != rank) {
        throw Error(fmt::format(
            "rank {} writes elements that live on rank {}; have every rank call modify(), and then "
            "write on the home alone",
            rank, refused->home));
    }
    throw Error(fmt::format(
        "rank {} writes elements of which rank {} holds a copy; have every rank call modify() first", rank,
        refused->copies.front()));
}

void await_transfers(Lock& lock, const Storage& storage, const Footprint& footprint, bool writing) {
    monitor().wait(lock, [&] { return !is_in_transit(storage, footprint, writing); });
}

}  // namespace tutti::runtime
