// What the library's host variants share. Each algorithm is written once, over a team that runs its parts:
// `Alone` here, or `OpenMpTeam`.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "sizes.hpp"

namespace tutti::library {

struct Alone {
    static constexpr std::size_t size() { return 1; }

    template <class Work>
    static void for_each(std::size_t parts, Work work) {
        for (std::size_t part = 0; part < parts; ++part) {
            work(part);
        }
    }
};

template <class One, class Other>
bool overlap(const One* one, std::size_t one_count, const Other* other, std::size_t other_count) {
    const std::less<const void*> before;
    return before(one, other + other_count) && before(other, one + one_count);
}

/// Uninitialised memory. A thread keeps its largest block of moderate size for the next call, which then
/// pays for no page faults. Unlike tutti::scratch it is free again at the end of its scope, so a thread that
/// sorts bucket after bucket stays in its cache, and the variants remain functions that work outside a call.
template <class T>
class Scratch {
public:
    explicit Scratch(std::size_t count) {
        if (Block* spare = kept(); spare != nullptr && spare->count >= count) {
            block_.swap(*spare);
        } else {
            block_.elements.reset(new T[count]);
            block_.count = count;
        }
    }

    ~Scratch() {
        Block* spare = kept();
        if (spare != nullptr && spare->count < block_.count && block_.count <= most_kept_bytes / sizeof(T)) {
            block_.swap(*spare);
        }
    }

    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    T* data() const { return block_.elements.get(); }

private:
    static constexpr std::size_t most_kept_bytes = std::size_t{64} << 20;

    struct Block {
        std::unique_ptr<T[]> elements;
        std::size_t count = 0;

        void swap(Block& other) noexcept {
            elements.swap(other.elements);
            std::swap(count, other.count);
        }
    };

    /// Null once the thread's variables are destroyed: a static object's destructor may still make calls.
    static Block* kept() {
        thread_local bool is_destroyed = false;
        struct Keeper {
            Block block;
            ~Keeper() { is_destroyed = true; }
        };
        if (is_destroyed) {
            return nullptr;
        }
        thread_local Keeper keeper;
        return &keeper.block;
    }

    Block block_;
};

}  // namespace tutti::library
