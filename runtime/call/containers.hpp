// The runtime's side of containers: the host's access to them, and their end.
#pragma once

#include "call/engine.hpp"

namespace tutti::runtime {

/// Throws in the child of a fork, if the latest values stayed with the parent.
void check_not_lost(const Storage& storage);

/// Makes the footprint fit for the host to use, or throws the failure that has spoilt it.
void access_from_host(Lock& lock, Engine* engine, Storage& storage, const Footprint& footprint,
                      Intent intent);

/// The same, but a failed call is left to be thrown later.
void bring_to_host(Lock& lock, Engine* engine, Storage& storage, const Footprint& footprint, Intent intent);

inline Footprint footprint_of(const detail::Area& area) {
    return Footprint::of_rows(area.data, area.row_bytes, area.rows, area.pitch);
}

/// With no memory yet. Throws std::length_error if none could hold it.
std::unique_ptr<Storage> storage_for(std::size_t rows, std::size_t cols, std::size_t element_bytes);

/// The last owner's release waits only if it must.
detail::StoragePointer share(std::unique_ptr<Storage> storage);

/// Frees the containers that were destroyed while calls needed them, and that no call needs any more.
void free_orphans(Lock& lock, Engine& engine);

}  // namespace tutti::runtime
