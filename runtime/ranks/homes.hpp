// What a container with homes has besides, and what that means for the host. It needs the monitor's lock.
#pragma once

#include <list>

#include "data/storage.hpp"
#include "ranks/directory.hpp"
#include "support/lock.hpp"

namespace tutti::runtime {

/// Until this is set, calls need not look for homes.
inline std::atomic<bool> any_has_homes = false;

/// This thread is making a collective call on the rank that runs it, so all that it needs is on its way here.
inline thread_local bool is_running_collective = false;

/// Of all containers.
inline std::size_t transit_count = 0;

/// Bytes that are yet to be copied into a message, or out of one.
struct Transit {
    Footprint footprint;
    bool is_incoming = false;
    Sequence next_call = 0;  ///< it comes after the calls before this one, and before the rest

    bool conflicts_with(const Footprint& other, bool writing) const {
        return (writing || is_incoming) && footprint.overlaps(other);
    }
};

struct Homes {
    std::uint64_t name = 0;  ///< the same on every rank
    Directory directory;
    std::list<Transit> transits = {};  ///< the oldest first
};

/// Whether such a use, by that call, must wait for a transfer. A local container never does.
inline bool is_in_transit(const Storage& storage, const Footprint& footprint, bool writing,
                          Sequence call = UINT64_MAX) {
    return storage.has_homes && std::ranges::any_of(storage.homes->transits, [&](const Transit& one) {
               return one.next_call <= call && one.conflicts_with(footprint, writing);
           });
}

/// Throws if the program would read what may be stale, or leave another rank with a stale copy.
void check_host_may(const Storage& storage, const Footprint& footprint, bool writing);

void await_transfers(Lock& lock, const Storage& storage, const Footprint& footprint, bool writing);

}  // namespace tutti::runtime
