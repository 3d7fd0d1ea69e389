// Asks tutti-clang where each entry is defined, whether it has its interface's signature, and whether its
// code treats the operands as they are described.
//
// clang/request.hpp has the members of a request. A unit's answer has "is_parsed", "defined" (the names of
// its functions), and "functions". Each of those has a "state" and, where it was seen, its whole "name", a
// place, a "mismatch" and "misuses". A misuse has a place, "is_write", the index of its "parameter", and the
// "calls" that lead to it, each with a place and a "callee". "mpi_calls" is such a chain too, and "fields"
// has a list for each parameter. "variables" are those that the source defines and that may change, each with
// a place, a "name" and "is_external"; "external_functions" are the names of those that other sources can
// call.
#pragma once

#include "compose/plan.hpp"
#include "emit/emit.hpp"

namespace tutti::tool {

/// Corrects each entry's unit, and reports only what Clang has proved. `files` holds the generated headers,
/// and gains the cache of answers that lets the next compose into the plan's folder skip unchanged sources.
void check_signatures(Plan& plan, Files& files, Diagnostics& diagnostics);

}  // namespace tutti::tool
