// What constraints may ask about the machine, in Tutti's words or in XPDL's.
#pragma once

#include <string>
#include <string_view>

#include "probe/description.hpp"

namespace tutti::tool {

/// One of the names of tutti/platform.h, such as "gpu.1.cores".
bool is_platform_name(const std::string& name);

/// The name that this is a likely misspelling of, or an empty string.
std::string nearest_platform_name(const std::string& name);

/// Replaces each `platform.` and `xpdl::` term by its value in the description or, with none, by C that calls
/// the runtime. Throws a SyntaxError.
std::string with_platform_terms(std::string_view expression, const runtime::Description* platform);

}  // namespace tutti::tool
