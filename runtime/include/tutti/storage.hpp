// The untyped memory behind every container. Programs do not use this header directly.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

#include "tutti/glue.h"

namespace tutti::detail {

enum class HostAccess { none, read, write };

}  // namespace tutti::detail

/// The part of a container's state that element access reads without a call into the library.
struct tutti_storage {
    void* data = nullptr;
    std::size_t bytes = 0;
    bool is_adopted = false;
    bool has_homes = false;  ///< on ranks; it never changes
    /// What the host may do with all of it, without waiting or fetching.
    std::atomic<tutti::detail::HostAccess> granted{tutti::detail::HostAccess::write};
};

namespace tutti::detail {

using StoragePointer = std::shared_ptr<tutti_storage>;

/// Rows of bytes within a storage.
struct Area {
    const void* data;
    std::size_t row_bytes;
    std::size_t rows;
    std::size_t pitch;
};

/// Room for `rows` * `cols` elements, with any content. It outlives its last owner while calls need it.
StoragePointer allocate(std::size_t rows, std::size_t cols, std::size_t element_bytes);

/// Memory that stays the user's. It holds the latest values once its last owner is gone. Inside a
/// variant it stays plain memory, and the result is null.
StoragePointer adopt(void* data, std::size_t bytes);

/// Waits for the calls that conflict with this access, and brings the area home. Throws their failure.
void acquire(tutti_storage& storage, const Area& area, HostAccess access);

/// As acquire() for writing, when every byte of the area is about to be replaced. The storage may be null.
/// With homes it is collective, and what each rank then writes counts where that rank is the home.
void discard(tutti_storage* storage, const Area& area);

/// As acquire(), and until let_go() every call keeps the host's copy of the area current.
void hold(tutti_storage& storage, const Area& area, HostAccess access);
void let_go(tutti_storage& storage, const Area& area, HostAccess access) noexcept;

/// A null storage is plain memory, such as a variant's own operand.
inline void acquire_element(tutti_storage* storage, const void* element, std::size_t bytes,
                            HostAccess access) {
    if (storage != nullptr && storage->granted.load(std::memory_order_acquire) < access) {
        acquire(*storage, {element, bytes, 1, bytes}, access);
    }
}

}  // namespace tutti::detail
