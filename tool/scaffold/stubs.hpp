// A descriptor for a declared function, and a variant for each target that compiles and says it is unwritten.
#pragma once

#include "emit/emit.hpp"

namespace tutti::tool {

/// Adds the files, by their paths under `folder`. The interface has its declaration, and no access modes.
void add_scaffold(const Interface& interface, const Path& folder, Files& files);

}  // namespace tutti::tool
