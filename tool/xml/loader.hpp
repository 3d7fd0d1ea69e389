// Follows descriptors from file to file: a program, the interfaces that it requires, and their variants.
#pragma once

#include "ir/component.hpp"
#include "ir/options.hpp"

namespace tutti::tool {

/// Reads the application that a main descriptor describes. A part that has a fault is left out.
Application load_application(const Path& main_descriptor, Diagnostics& diagnostics,
                             const Options& options = {});

/// Likewise for a descriptor of any role. An interface or a variant gives an application with no program.
Application load_any(const Path& descriptor, Diagnostics& diagnostics, const Options& options = {});

}  // namespace tutti::tool
