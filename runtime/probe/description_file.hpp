// A platform description as text, in format 1, and its place in the store.
#pragma once

#include <filesystem>
#include <optional>

#include "probe/description.hpp"
#include "support/format_errors.hpp"

namespace tutti::runtime {

/// Throws NewerFormat or Damaged, whose messages follow the file's name.
Description parse_description(const std::string& text);
std::string render(const Description& description);

std::filesystem::path path_of_description(const std::filesystem::path& home, const std::string& machine);

/// Nothing if there is no home folder, or that machine was not probed. A file that cannot be used gets a
/// notice.
std::optional<Description> stored_description(const std::filesystem::path& home, const std::string& machine);

}  // namespace tutti::runtime
