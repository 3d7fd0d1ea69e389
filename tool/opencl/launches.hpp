// OpenCL variants that are only a kernel. Its parameters are the interface's, and then any __local ones.
#pragma once

#include "emit/emit.hpp"

namespace tutti::tool {

/// Before validation: gives each a source in which its host function can be compiled.
void give_kernels_a_host(Plan& plan, Diagnostics& diagnostics);

/// Once the entries are placed: compares each kernel with its interface, and writes that function.
/// `headers` are the generated ones.
void write_launchers(Plan& plan, const Files& headers, Diagnostics& diagnostics);

}  // namespace tutti::tool
