// Changes to a store. Each takes the locks that running programs take, and spares a newer Tutti's files.
#pragma once

#include "models/collection.hpp"

namespace tutti::tool {

/// Adds the points that the store lacks, and keeps all that it has. Returns how many files changed.
std::size_t merge_into(const Path& store, const Collection& collection);

/// Returns how many files it removed.
std::size_t forget(const Collection& collection);

/// The files for code that a later version of the variant has replaced.
Collection older_versions(const Collection& collection);

}  // namespace tutti::tool
