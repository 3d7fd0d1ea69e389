#include "call/borrowing.hpp"

#include "call/adoption.hpp"
#include "call/completion.hpp"
#include "call/lifecycle.hpp"

namespace tutti::runtime {
namespace {

/// Several blocks may have failed alike, and the caller made one call.
[[noreturn]] void tell_of_all_in(Engine& engine, const Storage& storage,
                                 const std::shared_ptr<Failure>& first) {
    for (const Storage::Spoil& spoil : storage.spoils) {
        if (spoil.failure != first) {
            tell_quietly(engine, *spoil.failure);
        }
    }
    tell(engine, first);
}

}  // namespace

Borrowing::Borrowing(std::vector<Use> uses, std::span<tutti_argument> arguments) : uses_(std::move(uses)) {
    std::vector<Use*> own;
    {
        Visit visit;
        for (Use& use : uses_) {
            if (use.storage == nullptr && !is_in_a_region(use.footprint)) {
                access_plain_memory(visit.lock, visit.engine, use.footprint, intent_to(use.writes));
                own.push_back(&use);
            }
        }
    }
    std::ranges::sort(own, {}, [](const Use* use) { return use->footprint.begin; });
    for (auto first = own.begin(); first != own.end();) {
        // Arrays that overlap share one storage.
        Footprint hull = (*first)->footprint.hull((*first)->footprint);
        auto last = first;
        for (; last != own.end() && (*last)->footprint.begin < hull.end(); ++last) {
            hull = hull.hull((*last)->footprint);
        }
        Storage* storage = static_cast<Storage*>(storages_.emplace_back(borrow(hull)).get());
        for (; first != last; ++first) {
            arguments[(*first)->parameter].storage = (*first)->storage = storage;
        }
    }
}

void Borrowing::settle() {
    if (storages_.empty()) {
        return;
    }
    Visit visit;
    for (const Use& use : uses_) {
        if (use.storage == nullptr || !use.writes) {
            continue;
        }
        visit.engine->backlog.clear_for(visit.lock, *use.storage);
        monitor().wait(visit.lock, [&] { return !use.storage->is_blocked(use.footprint, false); });
        if (const auto failure = use.storage->failure_in(use.footprint, this_thread())) {
            tell_of_all_in(*visit.engine, *use.storage, failure);
        }
    }
}

}  // namespace tutti::runtime
