// What `prepare` functions have kept. A state is taken off its shelf while a call uses it, so that calls
// which run at once never share one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "select/residency.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

/// The author's state, with the author's function to release it.
using KeptState = std::unique_ptr<void, void (*)(void*)>;

inline KeptState nothing_kept() {
    return {nullptr, [](void*) {}};
}

struct PreparedKey {
    const tutti_variant* variant = nullptr;
    SpaceId space = host_space;
    std::vector<std::uint64_t> inputs;    ///< which operands and values
    std::vector<std::uint64_t> versions;  ///< how often each of those operands had been written

    bool operator==(const PreparedKey&) const = default;
};

struct Prepared {
    PreparedKey key;
    std::vector<const void*> addresses;  ///< where the operands lay; an eviction can move them
    KeptState state = nothing_kept();
};

class Shelf {
public:
    bool empty() const { return items_.empty(); }
    bool has(const PreparedKey& key) const;

    /// Also moves the states that `key` shows to be out of date to `stale`, to be released without a lock.
    std::optional<Prepared> take(const PreparedKey& key, std::vector<Prepared>& stale);
    void put(Prepared prepared) { items_.push_back(std::move(prepared)); }

private:
    std::vector<Prepared> items_;  ///< the least recently used first
};

}  // namespace tutti::runtime
