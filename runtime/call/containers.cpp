#include "call/containers.hpp"

#include <fmt/core.h>

#include "call/adoption.hpp"
#include "call/completion.hpp"
#include "call/cuda_pointers.hpp"
#include "call/lifecycle.hpp"
#include "ranks/containers.hpp"
#include "ranks/homes.hpp"
#include "target/frame.hpp"
#include "tutti/error.hpp"
#include "tutti/operand.hpp"
#include "tutti/region.h"

namespace tutti::runtime {
namespace {

using detail::HostAccess;

/// Beyond this, destroying a container waits for its calls, or a loop of temporaries could fill the memory.
constexpr std::size_t most_orphan_bytes = std::size_t{256} << 20U;
constexpr std::size_t most_orphans = 256;

/// A variant cannot wait: what it waited for might come after it, or need its worker.
void check_usable_in_variant(const Engine& engine, const Frame& frame, Storage& storage,
                             const Footprint& footprint, bool writing) {
    const auto is_away = [&](const Piece& piece) { return !piece.is_home(writing); };
    if (is_in_transit(storage, footprint, writing) || engine.backlog.blocks(storage, footprint, writing) ||
        storage.is_blocked(footprint, writing) ||
        (frame.space_id != host_space && storage.pieces.find(footprint, is_away) != nullptr)) {
        throw Error(
            "a container that other calls are using cannot be touched inside a variant; pass it as an "
            "operand");
    }
}

void grant_element_access(Storage& storage, bool writing) {
    // With several pieces, looking at them all for each element would cost more than it saves.
    constexpr std::size_t most_pieces_to_check = 64;
    if (storage.unfinished > 0 || !storage.spoils.empty() || storage.pieces.size() > most_pieces_to_check) {
        return;
    }
    if (storage.pieces.find(storage.whole(), [&](const Piece& piece) { return !piece.is_home(writing); }) !=
        nullptr) {
        return;
    }
    if (storage.has_homes && !storage.homes->directory.allows(storage.whole(), writing)) {
        return;
    }
    // Writes will go unseen from here on, so every piece counts as changed.
    if (writing) {
        storage.note_write();
        storage.pieces.for_each(storage.whole(), [](Piece& piece) { piece.note_change(); });
    }
    const HostAccess access = writing ? HostAccess::write : HostAccess::read;
    storage.granted.store(std::max(access, storage.granted.load()), std::memory_order_release);
}

bool is_unused(const Storage& storage) {
    return storage.unfinished == 0 && storage.in_backlog == 0;
}

void free_storage(Lock& lock, Engine* engine, Storage* storage) {
    if (storage->cuda_home) {
        return_cuda_memory(lock, engine, *storage);
    }
    if (engine != nullptr) {
        engine->coherence.retire_all(lock, *storage, storage->is_adopted && !storage->cuda_home);
        // Meanwhile another thread may have come by, with a plain pointer into adopted memory.
        monitor().wait(lock, [&] { return is_unused(*storage); });
        engine->storages.erase(storage);
    }
    if (storage->is_adopted) {
        forget_adopted(*storage);
    }
    const Unlocked unlocked(lock);
    delete storage;
}

void destroy(Storage* storage) noexcept {
    try {
        Visit visit(Visit::Start::never);
        Engine* engine = visit.engine;
        const bool in_variant = Frame::current() != nullptr;
        if (engine != nullptr && (!is_unused(*storage) || (in_variant && !storage->pieces.empty()))) {
            const bool has_room = engine->orphan_bytes + storage->bytes <= most_orphan_bytes &&
                                  engine->orphans.size() < most_orphans;
            // The owner of adopted memory may use or free it as soon as this returns.
            if (in_variant || (has_room && !storage->is_adopted)) {
                engine->orphans.push_back(storage);
                engine->orphan_bytes += storage->bytes;
                return;
            }
            engine->backlog.clear_for(visit.lock, *storage);
            monitor().wait(visit.lock, [&] { return is_unused(*storage); });
        }
        free_storage(visit.lock, engine, storage);
    } catch (const Error&) {
        // A lost device may still be handed this memory, so it is never freed.
        const Lock lock(monitor().mutex);
        monitor().untell_breakage();
    }
}

}  // namespace

std::unique_ptr<Storage> storage_for(std::size_t rows, std::size_t cols, std::size_t element_bytes) {
    auto storage = std::make_unique<Storage>();
    if (__builtin_mul_overflow(rows, cols, &storage->bytes) ||
        __builtin_mul_overflow(storage->bytes, element_bytes, &storage->bytes) ||
        storage->bytes > PTRDIFF_MAX) {
        throw std::length_error(
            fmt::format("a container of {} x {} elements is more than any memory holds", rows, cols));
    }
    return storage;
}

detail::StoragePointer share(std::unique_ptr<Storage> storage) {
    return {storage.release(), destroy};
}

void check_not_lost(const Storage& storage) {
    if (storage.is_lost) {
        throw Error("this container's values were not on the host when the process forked");
    }
}

void bring_to_host(Lock& lock, Engine* engine, Storage& storage, const Footprint& footprint, Intent intent) {
    check_not_lost(storage);
    check_not_handed_out(storage, intent != Intent::read);
    if (intent != Intent::read) {
        storage.note_write();
    }
    if (engine == nullptr) {
        return;
    }
    if (const Frame* frame = Frame::current()) {
        check_usable_in_variant(*engine, *frame, storage, footprint, intent != Intent::read);
    } else if (storage.in_backlog > 0) {
        monitor().check_unbroken();
        engine->backlog.clear_for(lock, storage);
    }
    if (storage.has_homes) {
        await_transfers(lock, storage, footprint, intent != Intent::read);
    }
    engine->coherence.acquire(lock, storage, footprint, intent);
}

void access_from_host(Lock& lock, Engine* engine, Storage& storage, const Footprint& footprint,
                      Intent intent) {
    bring_to_host(lock, engine, storage, footprint, intent);
    if (const std::shared_ptr<Failure> failure =
            engine != nullptr ? storage.failure_in(footprint, this_thread()) : nullptr) {
        tell(*engine, failure);
    }
}

void free_orphans(Lock& lock, Engine& engine) {
    std::vector<Storage*>& orphans = engine.orphans;
    for (auto done = orphans.begin(); (done = std::ranges::find_if(orphans, [](const Storage* one) {
                                           return is_unused(*one);
                                       })) != orphans.end();) {
        Storage* storage = *done;
        orphans.erase(done);
        engine.orphan_bytes -= storage->bytes;
        free_storage(lock, &engine, storage);
    }
}

}  // namespace tutti::runtime

namespace tutti::detail {

using runtime::Storage;
using runtime::Visit;

StoragePointer allocate(std::size_t rows, std::size_t cols, std::size_t element_bytes) {
    std::unique_ptr<Storage> storage = runtime::storage_for(rows, cols, element_bytes);
    storage->block = runtime::HostBlock::take(storage->bytes);
    storage->data = storage->block->data();
    return runtime::share(std::move(storage));
}

void acquire(tutti_storage& storage, const Area& area, HostAccess access) {
    Visit visit(Visit::Start::never);
    auto& ours = static_cast<Storage&>(storage);
    if (ours.has_homes) {
        runtime::check_host_may(ours, runtime::footprint_of(area), access == HostAccess::write);
    }
    runtime::access_from_host(visit.lock, visit.engine, ours, runtime::footprint_of(area),
                              runtime::intent_to(access == HostAccess::write));
    runtime::grant_element_access(ours, access == HostAccess::write);
}

void discard(tutti_storage* storage, const Area& area) {
    if (storage != nullptr && storage->has_homes) {
        modify(storage, area);
    }
    if (storage == nullptr || storage->granted.load(std::memory_order_acquire) == HostAccess::write) {
        return;
    }
    Visit visit(Visit::Start::never);
    auto& ours = static_cast<Storage&>(*storage);
    runtime::access_from_host(visit.lock, visit.engine, ours, runtime::footprint_of(area),
                              runtime::Intent::replace);
}

void hold(tutti_storage& storage, const Area& area, HostAccess access) {
    Visit visit(Visit::Start::never);
    auto& ours = static_cast<Storage&>(storage);
    const Storage::Hold hold = {runtime::footprint_of(area), access == HostAccess::write};
    if (ours.has_homes) {
        runtime::check_host_may(ours, hold.footprint, hold.writing);
    }
    // The view counts from now, for the calls that other threads make while it waits.
    ours.holds.push_back(hold);
    try {
        runtime::access_from_host(visit.lock, visit.engine, ours, hold.footprint,
                                  runtime::intent_to(hold.writing));
    } catch (...) {
        ours.holds.erase(std::ranges::find(ours.holds, hold));
        throw;
    }
}

void let_go(tutti_storage& storage, const Area& area, HostAccess access) noexcept {
    const runtime::Lock lock(runtime::monitor().mutex);
    if (access == HostAccess::write) {
        static_cast<Storage&>(storage).note_write();
    }
    std::vector<Storage::Hold>& holds = static_cast<Storage&>(storage).holds;
    holds.erase(
        std::ranges::find(holds, Storage::Hold{runtime::footprint_of(area), access == HostAccess::write}));
}

void refuse_element(std::int64_t index, std::int64_t held) {
    throw Error(fmt::format("an extent reads element {} of an operand that holds {}", index, held));
}

void fetch(tutti_storage* storage, const void* data, std::size_t bytes) {
    if (storage != nullptr && storage->has_homes) {
        runtime::share_for_extent(*storage, {data, bytes, 1, bytes});
    }
    if (storage != nullptr) {
        acquire_element(storage, data, bytes, HostAccess::read);
    } else {
        access_plain(data, bytes, false);
    }
}

}  // namespace tutti::detail
