#include "call/cuda_pointers.hpp"

#include <fmt/core.h>

#include "call/binding.hpp"
#include "call/completion.hpp"
#include "call/containers.hpp"
#include "call/lifecycle.hpp"
#include "ranks/homes.hpp"
#include "target/cuda_memory.hpp"
#include "target/frame.hpp"
#include "tutti/cuda_view.hpp"

namespace tutti::runtime {
namespace {

using Handout = Storage::Handout;

/// The beginnings of the adopted device arrays, by their ends.
std::map<std::uintptr_t, std::uintptr_t>& adopted_arrays() {
    static auto* const all = new std::map<std::uintptr_t, std::uintptr_t>;
    return *all;
}

/// The host's, if Tutti does not drive that device.
SpaceId space_of(const Engine* engine, int device) {
    for (SpaceId space = 1; engine != nullptr && space < engine->machine->spaces.size(); ++space) {
        const Space::Facts& facts = engine->machine->spaces[space]->facts();
        if (facts.kind == SpaceKind::cuda && facts.device == device) {
            return space;
        }
    }
    return host_space;
}

/// The piece that a call would get for the footprint, once no task conflicts with such a use.
Piece& free_piece_for(Lock& lock, Engine& engine, Storage& storage, const Handout& handout) {
    engine.backlog.clear_for(lock, storage);
    Call stand_in;
    stand_in.uses = {{0, handout.footprint, &storage, true, handout.writing}};
    while (bind(lock, engine, stand_in, true) && stand_in.claims[0].piece->blocks(handout.writing)) {
        monitor().wait(lock,
                       [&] { return !storage.is_blocked(stand_in.claims[0].footprint, handout.writing); });
    }
    return *stand_in.claims[0].piece;
}

/// Says where the footprint then lies. Unless the handout `reads`, the device has its values already.
Rows lend_in_place(Lock& lock, Engine& engine, Storage& storage, Handout& handout, SpaceId space,
                   bool reads) {
    const Space::Facts& device = engine.machine->spaces[space]->facts();
    Piece& piece = free_piece_for(lock, engine, storage, handout);
    if (!storage.cuda_home && piece.footprint.bytes() > device.capacity_bytes) {
        throw Error(fmt::format("a container's {} bytes do not fit {}, which has {} bytes free",
                                piece.footprint.bytes(), device.name, device.capacity_bytes));
    }
    storage.give_handle_to(piece);
    piece.callers.add(handout.writing, 1);
    handout.piece = &piece;
    handout.node = device.node;
    const std::uintptr_t buffer =
        engine.coherence.acquire_on(lock, {&piece, reads, handout.writing}, space, device.node);
    piece.host_is_current = piece.host_is_current && !handout.writing;
    piece.device_may_hold_copy = true;
    piece.residency.used_by_call(space, handout.writing);
    if (handout.writing) {
        piece.note_change();
    }
    return locate(handout.footprint, piece.footprint, buffer);
}

Rows on_host(const Footprint& footprint) {
    return {footprint.begin, 0, footprint.pitch};
}

Rows lend_a_copy(Lock& lock, Engine* engine, Storage& storage, Handout& handout) {
    const Footprint& footprint = handout.footprint;
    if (engine != nullptr) {
        engine->backlog.clear_for(lock, storage);
        engine->coherence.acquire(lock, storage, footprint, intent_to(handout.writing));
    }
    const Unlocked unlocked(lock);
    handout.copy = storage.cuda_home ? storage.cuda_home->address : allocate_on_cuda(footprint.bytes());
    const Rows packed = {handout.copy, 0, footprint.row_bytes};
    copy_with_cuda(handout.device, packed, on_host(footprint), {footprint.row_bytes, footprint.rows});
    return packed;
}

void release_piece(Lock& lock, Handout& handout) {
    if (Piece* piece = std::exchange(handout.piece, nullptr)) {
        if (!monitor().broken()) {
            Coherence::release_on(lock, *piece, handout.node);
        }
        piece->callers.add(handout.writing, -1);
        monitor().notify();
    }
}

/// Lists a handout from its start, so that other threads' calls keep away while it waits.
class Listed {
public:
    Listed(Lock& lock, Storage& storage, const Handout& handout)
        : lock_(lock), storage_(storage), entry_(storage.handouts.insert(storage.handouts.end(), handout)) {
        if (handout.writing) {
            storage.note_write();
        }
    }
    Listed(Lock& lock, Storage& storage, const void* ticket)
        : lock_(lock),
          storage_(storage),
          entry_(std::ranges::find(storage.handouts, ticket,
                                   [](const Handout& one) -> const void* { return &one; })) {}
    Listed(const Listed&) = delete;
    Listed& operator=(const Listed&) = delete;

    ~Listed() {
        if (is_kept_) {
            return;
        }
        release_piece(lock_, *entry_);
        const std::uintptr_t own_copy = storage_.cuda_home ? 0 : entry_->copy;
        storage_.handouts.erase(entry_);
        if (own_copy != 0) {
            const Unlocked unlocked(lock_);
            free_on_cuda(own_copy);
        }
    }

    Handout& handout() { return *entry_; }

    /// Leaves it listed, until another of these is made from the ticket.
    const void* keep() {
        is_kept_ = true;
        return &*entry_;
    }

private:
    Lock& lock_;
    Storage& storage_;
    std::list<Handout>::iterator entry_;
    bool is_kept_ = false;
};

Rows lend(Lock& lock, Engine* engine, Storage& storage, Handout& handout) {
    const SpaceId space = space_of(engine, handout.device);
    return space != host_space ? lend_in_place(lock, *engine, storage, handout, space, true)
                               : lend_a_copy(lock, engine, storage, handout);
}

void refuse_inside_variant() {
    if (Frame::current() != nullptr) {
        throw Error(
            "a variant cannot adopt or ask for a CUDA pointer; its operands are on its device already");
    }
}

}  // namespace

void return_cuda_memory(Lock& lock, Engine* engine, Storage& storage) {
    const CudaHome home = storage.cuda_home.value_or(CudaHome());
    adopted_arrays().erase(home.address + storage.bytes);
    // After a fork the device is out of reach, and at exit nobody is left to look.
    if (may_use_devices()) {
        Listed listed(lock, storage, {storage.whole(), false, home.device});
        lend(lock, engine, storage, listed.handout());
    }
}

void recall_handouts(Lock& lock, Storage& storage) {
    for (Handout& handout : storage.handouts) {
        release_piece(lock, handout);
    }
}

}  // namespace tutti::runtime

namespace tutti::detail {

using namespace runtime;

StoragePointer adopt_cuda(void* device_data, std::size_t count, std::size_t element_bytes) {
    refuse_inside_variant();
    StoragePointer owner = allocate(1, count, element_bytes);
    const std::size_t bytes = owner->bytes;
    auto& storage = static_cast<Storage&>(*owner);
    storage.is_adopted = true;
    if (bytes == 0) {
        return owner;
    }
    const auto address = reinterpret_cast<std::uintptr_t>(device_data);
    const int device = cuda_device_of(address, bytes);
    wait_for_cuda(device);

    Visit visit;
    if (const auto next = adopted_arrays().upper_bound(address);
        next != adopted_arrays().end() && next->second < address + bytes) {
        throw Error("this array overlaps one that a container has adopted already");
    }
    const SpaceId space = space_of(visit.engine, device);
    if (space == host_space) {
        copy_with_cuda(device, on_host(storage.whole()), {address, 0, bytes}, {bytes, 1});
    }
    adopted_arrays().emplace(address + bytes, address);
    storage.cuda_home = {device, address};
    if (space != host_space) {
        storage.granted = HostAccess::none;
        Listed listed(visit.lock, storage, {storage.whole(), true, device});
        lend_in_place(visit.lock, *visit.engine, storage, listed.handout(), space, false);
    }
    return owner;
}

CudaArea hand_out_to_cuda(tutti_storage* container, const Area& area, bool writing) {
    refuse_inside_variant();
    const Footprint wanted = Footprint::of_rows(area.data, area.row_bytes, area.rows, area.pitch);
    if (container == nullptr || wanted.bytes() == 0) {
        return {};
    }
    auto& storage = static_cast<Storage&>(*container);
    const std::optional<CudaHome> home = storage.cuda_home;
    const int device = home ? home->device : current_cuda_device();

    Visit visit;
    monitor().check_unbroken();
    check_not_lost(storage);
    if (storage.has_homes) {
        check_host_may(storage, wanted, writing);
        // The view may tie up a larger piece than it asks for.
        await_transfers(visit.lock, storage, storage.whole(), true);
    }
    check_not_handed_out(storage, writing);
    if (storage.is_exposed(storage.whole(), writing)) {
        throw Error(
            "a CUDA pointer is asked for while a view from read() or write() is alive; end the view first");
    }
    storage.granted = HostAccess::none;
    // Adopted memory is handed out where it is, so it must be valid as a whole.
    Listed listed(visit.lock, storage, {home ? storage.whole() : wanted, writing, device});
    Rows rows = lend(visit.lock, visit.engine, storage, listed.handout());
    if (const std::shared_ptr<Failure> failure = storage.failure_in(wanted, this_thread())) {
        tell(*visit.engine, failure);
    }
    rows = home ? locate(wanted, storage.whole(), home->address) : rows;
    return {reinterpret_cast<void*>(rows.buffer + rows.offset),
            wanted.is_unbroken() ? area.row_bytes : rows.pitch, listed.keep()};
}

void take_back_from_cuda(tutti_storage& container, const void* ticket) noexcept {
    const Handout& handout = *static_cast<const Handout*>(ticket);
    const Footprint& footprint = handout.footprint;
    std::optional<std::string> fault;
    try {
        wait_for_cuda(handout.device);
        if (handout.copy != 0 && handout.writing) {
            copy_with_cuda(handout.device, on_host(footprint), {handout.copy, 0, footprint.row_bytes},
                           {footprint.row_bytes, footprint.rows});
        }
    } catch (const Error& error) {
        fault = fmt::format("what was written through cuda_write() is lost: {}", error.what());
    }
    Visit visit(Visit::Start::never);
    auto& storage = static_cast<Storage&>(container);
    if (fault && visit.engine != nullptr) {
        storage.spoil(footprint,
                      visit.engine->failures.emplace_back(std::make_shared<Failure>(*fault, this_thread())));
    }
    const Listed ending(visit.lock, storage, ticket);
}

}  // namespace tutti::detail
