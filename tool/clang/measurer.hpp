#pragma once

#include "clang/parsing.hpp"

namespace tutti::tool {

/// The job that inspect/layouts.hpp describes.
json::Object measure(const request::Unit& unit, const FileSystem& disk);

}  // namespace tutti::tool
