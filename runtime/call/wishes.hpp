// The objects with which a thread steers its calls: its tutti::OnlyVariant or its tutti::OnlySplit objects.
// Held by pointers, they end in any order, and on any thread.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <map>
#include <ranges>
#include <span>
#include <vector>

#include "data/failure.hpp"
#include "support/hash.hpp"

namespace tutti::runtime {

/// All but key() and is_key_stale() need the monitor's lock.
template <class Wish>
class Wishes {
public:
    /// Stands for this thread's, in their order, as it last saw them; zero if it had none.
    static std::uint64_t key() { return own_key; }

    /// Whether another thread may have ended one of them since.
    static bool is_key_stale() {
        return own_key != 0 && foreign_ends_seen != foreign_ends.load(std::memory_order_relaxed);
    }

    static void catch_up() {
        if (is_key_stale()) {
            renew_key();
        }
    }

    /// The latest of this thread's that `applies`, if any.
    template <class Test>
    static const Wish* latest(Test applies) {
        if (own_key != 0) {
            for (const Entry& entry : std::views::reverse(own_entries())) {
                if (applies(*entry.wish)) {
                    return entry.wish;
                }
            }
        }
        return nullptr;
    }

    static void add(const Wish& wish, std::uint64_t hash) {
        by_thread()[this_thread()].push_back({&wish, hash});
        renew_key();
    }

    static void remove(const Wish& wish) {
        const auto is_it = [&](const Entry& entry) { return entry.wish == &wish; };
        const auto owner = std::ranges::find_if(
            by_thread(), [&](const auto& thread) { return std::ranges::any_of(thread.second, is_it); });
        foreign_ends += owner->first != this_thread() ? 1 : 0;
        std::erase_if(owner->second, is_it);
        if (owner->second.empty()) {
            by_thread().erase(owner);
        }
        renew_key();
    }

private:
    struct Entry {
        const Wish* wish;
        std::uint64_t hash;
    };

    static void renew_key() {
        foreign_ends_seen = foreign_ends.load(std::memory_order_relaxed);
        own_key = 0;
        for (const Entry& entry : own_entries()) {
            own_key = mix(own_key, entry.hash) | 2U;
        }
    }

    /// Never destroyed, since a wish may outlive main.
    static std::map<ThreadId, std::vector<Entry>>& by_thread() {
        static auto* const entries = new std::map<ThreadId, std::vector<Entry>>;
        return *entries;
    }

    static std::span<const Entry> own_entries() {
        const auto own = by_thread().find(this_thread());
        return own != by_thread().end() ? own->second : std::span<const Entry>();
    }

    static inline std::atomic<std::uint64_t> foreign_ends = 0;
    static inline thread_local std::uint64_t foreign_ends_seen = 0;
    static inline thread_local std::uint64_t own_key = 0;
};

}  // namespace tutti::runtime
