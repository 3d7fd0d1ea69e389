#pragma once

#include <atomic>

#include "data/footprint.hpp"
#include "data/host_memory.hpp"
#include "data/replica.hpp"
#include "select/residency.hpp"
#include "target/prepared.hpp"

namespace tutti::runtime {

struct Users {
    int readers = 0;
    int writers = 0;

    bool block(bool writing) const { return writers > 0 || (writing && readers > 0); }
    void add(bool writing, int count) { (writing ? writers : readers) += count; }
};

/// A part of a container, or a caller's array, that moves between memory spaces as one.
struct Piece {
    explicit Piece(const Footprint& covering, HostBlock* in = nullptr) : footprint(covering), block(in) {}

    Footprint footprint;
    HostBlock* block;  ///< null for memory that the user owns
    std::uint64_t id = ++made;
    std::uint64_t version = 0;
    Handle handle = nullptr;  ///< null until a task needs it

    Users tasks;    ///< submitted and unfinished; StarPU orders these among themselves
    Users running;  ///< those of the tasks whose kernels were left running
    Users callers;  ///< threads that use the host copy directly, of which StarPU knows nothing
    bool host_is_current = true;
    bool device_may_hold_copy = false;
    bool recently_used = true;

    Residency residency;
    Shelf prepared;

    bool blocks(bool writing) const { return tasks.block(writing) || callers.block(writing); }
    bool is_idle() const { return !blocks(true); }
    bool is_pinned() const { return block != nullptr && block->is_pinned(); }

    /// Whether the host copy can be used so without a word to StarPU.
    bool is_home(bool writing) const { return host_is_current && !(writing && device_may_hold_copy); }

    void used_by_host(bool writing) {
        if (writing) {
            residency.written_by_host();
            ++version;
        } else {
            residency.read_by_host();
        }
    }

    /// Whether dropping it needs neither StarPU nor the author's code.
    bool is_plain() const { return handle == nullptr && prepared.empty() && is_idle(); }

private:
    static inline std::atomic<std::uint64_t> made = 0;
};

}  // namespace tutti::runtime
