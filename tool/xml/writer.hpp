// ir to descriptors. It takes what a front end gives, before validation has filled anything in.
#pragma once

#include <map>
#include <string>

#include "ir/component.hpp"

namespace tutti::tool {

/// One descriptor that holds the program, if there is one, and each interface with its variants.
/// Its paths start from `folder`, where it is meant to be saved.
std::string descriptor_of(const Application& application, const Path& folder);

/// One interface with its variants. Each remark is a comment before the parameter of that name.
std::string descriptor_of(const Interface& interface, const Path& folder,
                          const std::map<std::string, std::string>& remarks = {});

std::string descriptor_of(const Variant& variant, const std::string& interface, const Path& folder);

}  // namespace tutti::tool
