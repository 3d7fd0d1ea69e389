// Our own StarPU data interface. StarPU's vectors and matrices count in 32 bits; this one takes any size,
// packs rows on devices, counts what is moved, and lets buffers of nearly the same size be reused.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "support/footprint.hpp"
#include "target/space.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): StarPU's name
struct _starpu_data_state;

namespace tutti::runtime {

using Handle = _starpu_data_state*;

/// One memory space's copy of a piece.
struct Replica {
    Footprint home;  ///< meaningful in the host's replica alone, since StarPU passes device buffers on whole
    std::uintptr_t buffer = 0;
    std::size_t capacity_bytes = 0;
    Ticket last_use = 0;  ///< a kernel that was left running may still touch the buffer
};

/// `give_up` is called on a device's worker, and must not return, when a copy or an allocation cannot be
/// done.
void open_replicas(std::span<const std::unique_ptr<Space>> spaces,
                   std::function<void(const std::string&)> give_up);
void close_replicas();

/// A full device is given up only if nothing gets done on it: StarPU may hand an evicted buffer straight on,
/// so that no allocation ever succeeds.
void note_progress(unsigned node);

/// An array of the application's own on a GPU.
struct CudaHome {
    int device = 0;
    std::uintptr_t address = 0;
};

/// If Tutti drives the device of `fixed`, that array is the replica there, and is never evicted.
Handle register_with_starpu(const Footprint& footprint, const std::optional<CudaHome>& fixed = {});

Replica& replica_on(Handle handle, unsigned node);
/// The handle may be null.
bool is_valid_on_node(Handle handle, unsigned node);

// These are for a replica that is valid, and that no unfinished call is using in conflict. Without the lock.

/// It is then not evicted, and if `writing` it is the only valid one.
void hold_on_node(Handle handle, unsigned node, bool writing);
void let_go_on_node(Handle handle, unsigned node);
void make_only_valid_on_node(Handle handle, unsigned node);

/// Where a footprint lies in the packed copy of a piece that contains it.
Rows locate(const Footprint& part, const Footprint& piece, std::uintptr_t buffer);

}  // namespace tutti::runtime
