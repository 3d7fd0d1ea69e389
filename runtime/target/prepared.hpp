// What `prepare` functions have kept. A state serves one call at a time, so calls that run at once never
// share one. It is discarded as soon as an operand that it was made from changes.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "target/space.hpp"

namespace tutti::runtime {

using PieceId = std::uint64_t;

struct PreparedKey {
    const tutti_variant* variant = nullptr;
    Space* space = nullptr;
    std::vector<PieceId> pieces;        ///< that its operands lie in
    std::vector<std::uint64_t> inputs;  ///< which parts of those, and which values

    bool operator==(const PreparedKey&) const = default;
};

class Prepared {
public:
    Prepared(PreparedKey made_for, std::vector<const void*> operands)
        : key(std::move(made_for)), addresses(std::move(operands)) {}
    /// Runs the author's code, so no lock may be held.
    ~Prepared();
    Prepared(const Prepared&) = delete;
    Prepared& operator=(const Prepared&) = delete;

    /// `release` is the author's, and may be null.
    void keep(void* state, void (*release)(void*));
    void* keep_memory(std::size_t bytes);
    /// Null if nothing has been kept.
    void* state() const;

    const PreparedKey key;
    const std::vector<const void*> addresses;  ///< where the operands lay; an eviction can move them
    Ticket last_use = 0;                       ///< a kernel that was left running may still need it
    bool is_in_use = true;

private:
    void* state_ = nullptr;
    void (*release_)(void*) = nullptr;
    std::vector<Buffer> memory_;
};

/// Needs the monitor's lock.
class Shelf {
public:
    using Item = std::shared_ptr<Prepared>;

    bool has(const PreparedKey& key) const;
    /// One that is not in use, and is from now on; or null.
    Item take(const PreparedKey& key, const std::vector<const void*>& addresses);
    void put(Item prepared);

    void discard_made_from(PieceId piece);
    /// Those not in use, in one space or, given null, in all.
    void discard_in(const Space* space);

    bool has_discarded() const { return !discarded_.empty(); }
    /// To be destroyed without the lock.
    std::vector<Item> take_discarded() { return std::exchange(discarded_, {}); }

private:
    using Serial = std::uint64_t;

    /// The oldest first.
    std::vector<Serial> made_from(PieceId piece) const;
    void discard(Serial serial);

    std::map<Serial, Item> items_;
    std::set<std::pair<PieceId, Serial>> by_piece_;
    Serial next_serial_ = 0;
    std::vector<Item> discarded_;
};

}  // namespace tutti::runtime
