// The description that a program goes by. Nothing is ever measured for it.
#pragma once

#include <filesystem>
#include <optional>

#include "probe/description.hpp"

namespace tutti::runtime {

/// The pieces end in a null, and must last as long as the process.
void register_built_in_platform(const char* const* pieces);

/// This machine's from the store, or else the one that the program was composed for.
std::optional<Description> known_platform(const std::filesystem::path& home);

}  // namespace tutti::runtime
