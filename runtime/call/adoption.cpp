#include "call/adoption.hpp"

#include "call/containers.hpp"
#include "target/frame.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

struct Adopted {
    Storage* storage;
    std::weak_ptr<tutti_storage> owners;
};

/// By the address just past each; they do not overlap.
std::map<std::uintptr_t, Adopted>& adopted() {
    static auto* const all = new std::map<std::uintptr_t, Adopted>;
    return *all;
}

void publish_span() {
    adopted_from = adopted().empty() ? 0 : adopted().begin()->second.storage->whole().begin;
    adopted_up_to = adopted().empty() ? 0 : adopted().rbegin()->first;
}

/// The first that has any byte from `begin` up to `end`, or null.
const Adopted* first_within(std::uintptr_t begin, std::uintptr_t end) {
    const auto found = adopted().upper_bound(begin);
    return begin < end && found != adopted().end() && found->second.storage->whole().begin < end
               ? &found->second
               : nullptr;
}

/// Keeps a storage that this thread does not own from being freed.
class Pin {
public:
    explicit Pin(Storage& storage) : storage_(storage) { ++storage_.unfinished; }
    ~Pin() {
        --storage_.unfinished;
        monitor().notify();
    }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;

private:
    Storage& storage_;
};

Storage* region_storage_of(const Footprint& footprint) {
    const Adopted* found = first_within(footprint.begin, footprint.end());
    const auto names_it = [&](const Storage::Naming& region) {
        return region.thread == this_thread() && region.footprint.contains(footprint);
    };
    return found != nullptr && std::ranges::any_of(found->storage->regions, names_it) ? found->storage
                                                                                      : nullptr;
}

detail::StoragePointer storage_on(const Footprint& bytes) {
    auto storage = std::make_unique<Storage>();
    storage->data = reinterpret_cast<void*>(bytes.begin);
    storage->bytes = bytes.bytes();
    storage->is_adopted = true;
    return share(std::move(storage));
}

}  // namespace

detail::StoragePointer borrow(const Footprint& bytes) {
    detail::StoragePointer storage = storage_on(bytes);
    static_cast<Storage&>(*storage).is_borrowed = true;
    return storage;
}

detail::StoragePointer adopt(const Footprint& bytes, Sharing sharing) {
    if (bytes.bytes() > PTRDIFF_MAX || (bytes.begin == 0 && bytes.bytes() > 0)) {
        throw Error("an array that is null, or has a negative size, cannot be adopted");
    }
    // Destroying it takes the lock, so it must outlive ours.
    detail::StoragePointer fresh = storage_on(bytes);
    Lock lock(monitor().mutex);
    // One that has lost its last owner is about to go.
    monitor().wait(
        lock,
        [&] {
            const Adopted* other = first_within(bytes.begin, bytes.end());
            return other == nullptr || !other->owners.expired();
        },
        10.0);
    if (const Adopted* other = first_within(bytes.begin, bytes.end())) {
        if (sharing == Sharing::join) {
            return other->storage->whole().contains(bytes) ? other->owners.lock() : nullptr;
        }
        throw Error("this array overlaps one that a container or a region has adopted already");
    }
    if (bytes.bytes() > 0) {
        adopted().emplace(bytes.end(), Adopted{static_cast<Storage*>(fresh.get()), fresh});
        publish_span();
    }
    return fresh;
}

bool is_in_a_region(const Footprint& footprint) {
    return region_storage_of(footprint) != nullptr;
}

void forget_adopted(const Storage& storage) {
    const auto found = adopted().find(storage.whole().end());
    if (found != adopted().end() && found->second.storage == &storage) {
        adopted().erase(found);
        publish_span();
        monitor().notify();
    }
}

void access_plain_memory(Lock& lock, Engine* engine, const Footprint& footprint, Intent intent) {
    std::uintptr_t from = footprint.begin;
    while (const Adopted* found = first_within(from, footprint.end())) {
        Storage& storage = *found->storage;
        from = storage.whole().end();
        const Pin pin(storage);
        access_from_host(lock, engine, storage, footprint, intent);
    }
}

void recognise_adopted_memory(Lock& lock, Engine& engine, Call& call) {
    if (adopted().empty()) {
        return;
    }
    bool has_own_memory = false;
    for (Use& use : call.uses) {
        use.storage = use.storage != nullptr ? use.storage : region_storage_of(use.footprint);
        if (use.storage == nullptr) {
            has_own_memory = true;
            access_plain_memory(lock, &engine, use.footprint, intent_to(use.writes));
        }
    }
    const bool is_trial = call.terms.trial.has_value();
    call.terms.blocking =
        call.terms.blocking && (has_own_memory || call.uses.empty() || is_trial || call.terms.has_result);
}

}  // namespace tutti::runtime

tutti::detail::StoragePointer tutti::detail::adopt(void* data, std::size_t bytes) {
    // A variant's calls block anyway, and its operands may be adopted already, or shared with other readers.
    if (runtime::Frame::current() != nullptr) {
        return nullptr;
    }
    return runtime::adopt(runtime::Footprint::of_rows(data, bytes, 1, bytes), runtime::Sharing::refuse);
}
