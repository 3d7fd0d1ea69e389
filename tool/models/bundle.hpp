// An export: files of models as one JSON text, which holds no path.
#pragma once

#include "models/collection.hpp"

namespace tutti::tool {

/// Checks all of it. Throws std::runtime_error, which names the file and the fault.
Collection read_export(const Path& file);

/// Replaces nothing but an earlier export.
void write_export(const Path& file, const Collection& collection);

}  // namespace tutti::tool
