#include "data/coherence.hpp"

#include <starpu.h>

#include <utility>

#include "data/access_mode.hpp"
#include "schedule/team.hpp"
#include "support/starpu_status.hpp"

namespace tutti::runtime {
namespace {

/// Our claims order the access already, which spares two tasks. But StarPU 1.3 leaks a little for each
/// handle on which a request had to queue, as ours would behind a task that is just ending.
constexpr int in_task_order = STARPU_MAJOR_VERSION == 1 && STARPU_MINOR_VERSION < 4 ? 1 : 0;

void on_arrival(void* awaited) {
    const Lock lock(monitor().mutex);
    // If a device was lost, the waiter has left, and its counter with it.
    if (!monitor().broken()) {
        --*static_cast<std::size_t*>(awaited);
        monitor().notify();
    }
}

}  // namespace

void Coherence::bring_home(Lock& lock, std::span<const Homecoming> pieces) {
    if (!pieces.empty()) {
        policy_->await_launches(lock);
    }
    monitor().check_unbroken();
    const auto is_download = [](const Homecoming& one) { return one.reads && !one.piece->host_is_current; };
    const auto download = std::ranges::find_if(pieces, is_download);
    const SpaceId source = download != pieces.end() ? download->piece->residency.source() : host_space;
    const bool is_sample = learn_ && source != host_space &&
                           std::ranges::count_if(pieces, is_download) == 1 && policy_->wait(source) == 0;

    std::size_t awaited = pieces.size();
    const int team_may_keep = monitor().cores.supply().machine - 1;
    const Seconds start = now();
    {
        const Unlocked unlocked(lock);
        shrink_team(team_may_keep);
        policy_->begin_copies();
        for (const Homecoming& one : pieces) {
            insist(starpu_data_acquire_cb_sequential_consistency(one.piece->handle,
                                                                 access_mode(one.reads, one.writes),
                                                                 on_arrival, &awaited, in_task_order),
                   "bring data home");
        }
    }
    monitor().wait(lock, [&] { return awaited == 0; });
    {
        // Nothing need stay acquired: our own claims keep tasks away while the host uses the data.
        const Unlocked unlocked(lock);
        for (const Homecoming& one : pieces) {
            starpu_data_release(one.piece->handle);
        }
        policy_->end_copies();
    }

    if (is_sample) {
        const Piece& piece = *download->piece;
        links_[source].record_copy(Direction::download, piece.is_pinned(), piece.footprint.bytes(),
                                   now() - start);
    }
    for (const Homecoming& one : pieces) {
        Piece& piece = *one.piece;
        if (is_download(one) && piece.block != nullptr) {
            piece.block->count_crossing(piece.footprint.bytes());
        }
        piece.host_is_current = true;
        piece.device_may_hold_copy = piece.device_may_hold_copy && !one.writes;
    }
}

void Coherence::send_home(Piece& piece, std::function<void()> arrived) {
    struct Journey {
        Piece& piece;
        Policy& policy;
        std::function<void()> arrived;
    };
    const auto end = [](void* pointer) {
        const std::unique_ptr<Journey> journey(static_cast<Journey*>(pointer));
        starpu_data_release(journey->piece.handle);
        journey->policy.end_copies();
        const Lock lock(monitor().mutex);
        journey->piece.host_is_current = true;
        journey->arrived();
        monitor().notify();
    };
    policy_->begin_copies();
    insist(starpu_data_acquire_cb_sequential_consistency(
               piece.handle, STARPU_R, end, new Journey{piece, *policy_, std::move(arrived)}, in_task_order),
           "bring data home");
}

void Coherence::acquire(Lock& lock, Storage& storage, const Footprint& footprint, Intent intent) {
    const bool writing = intent != Intent::read;
    while (true) {
        if (storage.is_blocked(footprint, writing)) {
            monitor().wait(lock, [&] { return !storage.is_blocked(footprint, writing); });
        }
        Piece* away =
            storage.pieces.find(footprint, [&](const Piece& piece) { return !piece.is_home(writing); });
        if (away == nullptr) {
            break;
        }
        const CallerClaim claim(*away, writing);
        // A failure may yet be thrown in place of the access.
        const bool is_replaced =
            intent == Intent::replace && footprint.contains(away->footprint) && storage.spoils.empty();
        const Homecoming one = {away, !is_replaced, writing};
        bring_home(lock, {&one, 1});
    }
    storage.pieces.for_each(footprint, [&](Piece& piece) { piece.used_by_host(writing); });
}

std::uintptr_t Coherence::acquire_on(Lock& lock, const Homecoming& what, SpaceId space, unsigned node) {
    DeviceQueue& device = policy_->device(space);
    ++device.allocations;
    monitor().wait(lock, [&] { return !device.is_borrowed(); });
    policy_->await_launches(lock);
    Handle handle = what.piece->handle;
    std::size_t awaited = 1;
    const int team_may_keep = monitor().cores.supply().machine - 1;
    {
        const Unlocked unlocked(lock);
        shrink_team(team_may_keep);
        policy_->begin_copies();
        insist(starpu_data_acquire_on_node_cb_sequential_consistency(handle, static_cast<int>(node),
                                                                     access_mode(what.reads, what.writes),
                                                                     on_arrival, &awaited, in_task_order),
               "bring data to a device");
    }
    monitor().wait(lock, [&] { return awaited == 0; });
    policy_->end_copies();
    --device.allocations;
    return replica_on(handle, node).buffer;
}

void Coherence::release_on(Lock& lock, Piece& piece, unsigned node) {
    const Unlocked unlocked(lock);
    let_go_on_node(piece.handle, node);
}

void Coherence::release(Lock& lock, Piece& piece) {
    if (piece.handle == nullptr) {
        return;
    }
    policy_->await_launches(lock);
    monitor().check_unbroken();
    Handle handle = std::exchange(piece.handle, nullptr);
    const Unlocked unlocked(lock);
    starpu_data_unregister_no_coherency(handle);
}

void Coherence::retire(Lock& lock, Storage& storage, Piece& piece, bool keep) {
    {
        const CallerClaim claim(piece, true);
        if (keep && !piece.host_is_current) {
            const Homecoming one = {&piece, true, false};
            bring_home(lock, {&one, 1});
        }
        release(lock, piece);
    }
    storage.pieces.erase(piece);
}

void Coherence::retire_all(Lock& lock, Storage& storage, bool keep) {
    while (monitor().wait(lock, [&] { return storage.pieces.empty() || storage.pieces.any().is_idle(); }) &&
           !storage.pieces.empty()) {
        retire(lock, storage, storage.pieces.any(), keep);
    }
}

}  // namespace tutti::runtime
