// One descriptor's elements to ir. What holds for every front end is left to compose/validate.
#pragma once

#include <optional>
#include <vector>

#include "ir/component.hpp"
#include "xml/element.hpp"

namespace tutti::tool {

/// "true" in any case, or "1".
bool is_true(const Written& value);

/// The first of `folders` that holds `name` gives the result. If none does, that is reported.
std::optional<Path> resolve(const Written& name, const std::vector<Path>& folders, Diagnostics& diagnostics);

/// Everything but the variants and the training code, which lie in other files.
Interface read_interface(const Element& interface, Diagnostics& diagnostics);

/// Reads `<sourceFiles>` of any owner. Their names are resolved from `folders`.
Code read_code(const Element& owner, const std::vector<Path>& folders, Diagnostics& diagnostics);

Variant read_variant(const Element& implementation, const std::vector<Path>& folders,
                     Diagnostics& diagnostics);

/// The output of the link step, by default "main".
Written read_program_name(const Element& implementation);

}  // namespace tutti::tool
