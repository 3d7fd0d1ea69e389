// Bringing pieces home, and taking them away from StarPU. All of it needs the monitor's lock, and may
// release it for a while.
#pragma once

#include <functional>
#include <span>

#include "data/storage.hpp"
#include "schedule/policy.hpp"
#include "select/link.hpp"

namespace tutti::runtime {

/// What the host is about to do with some bytes.
enum class Intent { read, write, replace };

inline Intent intent_to(bool write) {
    return write ? Intent::write : Intent::read;
}

struct Homecoming {
    Piece* piece;
    bool reads;   ///< its latest values are needed
    bool writes;  ///< copies on devices are about to go stale
};

class Coherence {
public:
    Coherence(Policy* policy, std::span<Link> links, bool learn)
        : policy_(policy), links_(links), learn_(learn) {}

    /// The caller has claimed the pieces, and no task conflicts with the claim.
    void bring_home(Lock& lock, std::span<const Homecoming> pieces);

    /// Without the lock, and from any thread: starts to bring home a piece that its last task has been
    /// launched on. `arrived` is called with the lock.
    void send_home(Piece& piece, std::function<void()> arrived);

    /// Waits for the calls that conflict, and makes the host's copy of the footprint fit for the access.
    void acquire(Lock& lock, Storage& storage, const Footprint& footprint, Intent intent);

    /// As bring_home(), to a device, where the piece stays until release_on(). Returns its address there.
    std::uintptr_t acquire_on(Lock& lock, const Homecoming& what, SpaceId space, unsigned node);
    static void release_on(Lock& lock, Piece& piece, unsigned node);

    /// Frees an idle piece's copies on devices.
    void release(Lock& lock, Piece& piece);

    /// Removes an idle piece from its storage. Its latest values come home if `keep`.
    void retire(Lock& lock, Storage& storage, Piece& piece, bool keep);
    void retire_all(Lock& lock, Storage& storage, bool keep);

private:
    Policy* policy_;
    std::span<Link> links_;
    bool learn_;
};

/// Marks a piece as in the hands of a thread, which keeps conflicting users and its removal away.
class CallerClaim {
public:
    CallerClaim(Piece& piece, bool writing) : piece_(piece), writing_(writing) {
        piece.callers.add(writing, 1);
    }
    ~CallerClaim() {
        piece_.callers.add(writing_, -1);
        monitor().notify();
    }
    CallerClaim(const CallerClaim&) = delete;
    CallerClaim& operator=(const CallerClaim&) = delete;

private:
    Piece& piece_;
    bool writing_;
};

}  // namespace tutti::runtime
