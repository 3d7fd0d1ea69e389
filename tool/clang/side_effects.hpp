// Finds what a variant does beyond its operands, in whatever code it can reach. Each answer is the way there:
// the calls, outermost first, and then the deed itself. It is empty if there is none.
#pragma once

#include "clang/misuse.hpp"

namespace tutti::tool {

std::vector<Misuse::Call> find_mpi_call(const clang::FunctionDecl& variant, const IsReadable& is_readable);

/// Only arrays and real numbers count, as the likes of a result. The last step is named after the global.
std::vector<Misuse::Call> find_global_write(const clang::FunctionDecl& variant,
                                            const IsReadable& is_readable);

}  // namespace tutti::tool
