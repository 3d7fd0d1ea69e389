// The objects with which a thread steers its calls: its tutti::OnlyVariant or its tutti::OnlySplit objects.
// Held by pointers, they end in any order, and on any thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <ranges>
#include <vector>

#include "data/failure.hpp"
#include "support/hash.hpp"

namespace tutti::runtime {

/// All but key() need the monitor's lock.
template <class Wish>
class Wishes {
public:
    /// Stands for this thread's, in their order; zero if it has none.
    static std::uint64_t key() { return own != nullptr ? own->key.load(std::memory_order_relaxed) : 0; }

    /// The latest of this thread's that `applies`, if any.
    template <class Test>
    static const Wish* latest(Test applies) {
        if (own != nullptr) {
            for (const Entry& entry : std::views::reverse(own->entries)) {
                if (applies(*entry.wish)) {
                    return entry.wish;
                }
            }
        }
        return nullptr;
    }

    static void add(const Wish& wish, std::uint64_t hash) {
        own = &by_thread()[this_thread()];
        own->entries.push_back({&wish, hash});
        own->renew_key();
    }

    static void remove(const Wish& wish) {
        for (auto& [thread, list] : by_thread()) {
            if (std::erase_if(list.entries, [&](const Entry& entry) { return entry.wish == &wish; }) > 0) {
                list.renew_key();
            }
        }
        // Only its own thread may free a list, since that reads it without the lock.
        if (own != nullptr && own->entries.empty()) {
            own = nullptr;
            by_thread().erase(this_thread());
        }
    }

private:
    struct Entry {
        const Wish* wish;
        std::uint64_t hash;
    };

    struct List {
        void renew_key() {
            std::uint64_t mixed = 0;
            for (const Entry& entry : entries) {
                mixed = mix(mixed, entry.hash) | 2U;
            }
            key.store(mixed, std::memory_order_relaxed);
        }

        std::vector<Entry> entries;
        std::atomic<std::uint64_t> key = 0;
    };

    /// Never destroyed, since a wish may outlive main.
    static std::map<ThreadId, List>& by_thread() {
        static auto* const lists = new std::map<ThreadId, List>;
        return *lists;
    }

    static inline thread_local List* own = nullptr;
};

}  // namespace tutti::runtime
