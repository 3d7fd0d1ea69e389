// Finds where a variant communicates through MPI.
#pragma once

#include "clang/misuse.hpp"

namespace tutti::tool {

/// The calls that lead to the first such function, outermost first, and last that call itself. Empty if the
/// variant and the helpers that can be read make none.
std::vector<Misuse::Call> find_mpi_call(const clang::FunctionDecl& variant, const IsReadable& is_readable);

}  // namespace tutti::tool
