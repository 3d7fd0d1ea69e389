// Containers on memory that the user owns. Its owner can still name it by a plain pointer, so every call's
// pointers are looked up here. All of it but adopt() and borrow() needs the monitor's lock.
#pragma once

#include "call/engine.hpp"

namespace tutti::runtime {

enum class Sharing {
    refuse,  ///< two containers on the same bytes would lose each other's updates
    join,    ///< a storage that contains these bytes serves; with one that has only some, there is none
};

detail::StoragePointer adopt(const Footprint& bytes, Sharing sharing);
/// As adopt(), for the length of a blocking call: nobody else can find it, and so it may overlap anything.
detail::StoragePointer borrow(const Footprint& bytes);
void forget_adopted(const Storage& storage);

/// Makes whatever adopted memory lies in the footprint fit for the host to use.
void access_plain_memory(Lock& lock, Engine* engine, const Footprint& footprint, Intent intent);

/// Whether this thread's calls take these plain bytes for a container.
bool is_in_a_region(const Footprint& footprint);

/// A pointer into one of this thread's regions becomes a container operand. Any other into adopted memory
/// stays the caller's own, and is brought up to date first.
void recognise_adopted_memory(Lock& lock, Engine& engine, Call& call);

/// All adopted memory lies between these.
inline std::atomic<std::uintptr_t> adopted_from = 0;
inline std::atomic<std::uintptr_t> adopted_up_to = 0;

/// Needs no lock, and says true for some memory that is not.
inline bool may_be_adopted(std::uintptr_t begin, std::uintptr_t end) {
    return begin < adopted_up_to && end > adopted_from;
}

}  // namespace tutti::runtime
