// Asks tutti-clang where each entry is defined, and whether it has its interface's signature.
//
// The two speak JSON. A request holds "headers", generated files by absolute path, and "units". A unit has
// "source", "arguments" and "functions"; a function has "name", "parameters" as in a prototype, and
// "may_add_const", a flag for each parameter. The answer is an array with an object for each unit:
// "is_parsed", "defined" (the names of its functions), and "functions", each with a "state" and, where it was
// seen, "file", "offset" and "mismatch".
#pragma once

#include "compose/plan.hpp"
#include "emit/emit.hpp"

namespace tutti::tool {

/// Corrects each entry's unit, and reports only what Clang has proved. `files` holds the generated headers,
/// and gains the cache of answers that lets the next compose into `folder` skip unchanged sources.
void check_signatures(Plan& plan, const Path& folder, Files& files, Diagnostics& diagnostics);

}  // namespace tutti::tool
