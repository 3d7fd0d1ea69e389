#pragma once

#include <atomic>
#include <utility>

#include "data/host_memory.hpp"
#include "data/replica.hpp"
#include "select/residency.hpp"
#include "strategy/breadth.hpp"
#include "support/footprint.hpp"
#include "target/prepared.hpp"

namespace tutti::runtime {

struct Users {
    int readers = 0;
    int writers = 0;

    bool block(bool writing) const { return writers > 0 || (writing && readers > 0); }
    void add(bool writing, int count) { (writing ? writers : readers) += count; }
};

/// The runs of calls that could share what is prepared from a piece. Each change to the piece ends one.
class Spells {
public:
    static constexpr std::uint32_t unknown = UINT32_MAX;

    void count(std::uint64_t call) {
        length_ += std::exchange(last_call_, call) != call && length_ < unknown ? 1 : 0;
    }
    void end() { last_length_ = length_ > 0 ? std::exchange(length_, 0) : last_length_; }

    /// Unknown before the first change, and once this spell has outlasted the one before.
    std::uint32_t expected_length() const { return length_ < last_length_ ? last_length_ : unknown; }

private:
    std::uint64_t last_call_ = UINT64_MAX;
    std::uint32_t length_ = 0;
    std::uint32_t last_length_ = 0;
};

/// A part of a container, or a caller's array, that moves between memory spaces as one.
struct Piece {
    explicit Piece(const Footprint& covering, HostBlock* in = nullptr) : footprint(covering), block(in) {}

    Footprint footprint;
    HostBlock* block;  ///< null for memory that the user owns
    PieceId id = ++made;
    Handle handle = nullptr;  ///< null until a task needs it

    Users tasks;                      ///< submitted and unfinished; StarPU orders these among themselves
    Users running;                    ///< those of the tasks whose kernels were left running
    SpaceId running_in = host_space;  ///< the device of the latest
    Users callers;  ///< threads that use the host copy directly, of which StarPU knows nothing
    bool host_is_current = true;
    bool device_may_hold_copy = false;
    bool recently_used = true;

    Residency residency;
    Shelf* shelf = nullptr;  ///< not null if it may hold states that were prepared from this piece
    Spells spells;
    Levels levels;

    bool blocks(bool writing) const { return tasks.block(writing) || callers.block(writing); }
    bool is_idle() const { return !blocks(true); }
    bool is_pinned() const { return block != nullptr && block->is_pinned(); }

    /// Whether the host copy can be used so without a word to StarPU.
    bool is_home(bool writing) const { return host_is_current && !(writing && device_may_hold_copy); }

    void note_change() {
        spells.end();
        if (shelf != nullptr) {
            std::exchange(shelf, nullptr)->discard_made_from(id);
        }
    }

    void used_by_host(bool writing) {
        Breadth::note_wait_for(levels.awaited_by(writing));
        if (writing) {
            residency.written_by_host();
            note_change();
        } else {
            residency.read_by_host();
        }
    }

    /// Whether dropping it needs no word to StarPU.
    bool is_plain() const { return handle == nullptr && is_idle(); }

private:
    static inline std::atomic<PieceId> made = 0;
};

}  // namespace tutti::runtime
