// One descriptor's elements to ir. What holds for every front end is left to compose/validate.
#pragma once

#include <optional>
#include <vector>

#include "ir/files.hpp"
#include "ir/phrases.hpp"
#include "xml/element.hpp"

namespace tutti::tool {

/// "true" in any case, or "1".
bool is_true(const Written& value);

/// An interface or an implementation with its wrappers, and elements in place of the short form's attributes.
/// The readers below take this.
Element in_long_form(Element element);

/// The sign for a word such as "min" or "lessThan", or an empty string.
std::string comparison_named(const std::string& word);

std::vector<Written> read_constraints(const Element& implementation, Diagnostics& diagnostics);
std::vector<Tunable> read_tunables(const Element& implementation, Diagnostics& diagnostics);

/// Empty unless the interface names a file that declares it.
std::optional<Declaration> read_declaration(const Element& interface, const std::vector<Path>& folders,
                                            Diagnostics& diagnostics);

/// Everything but what lies in other files: the variants, the training code and the declaration.
Interface read_interface(const Element& interface, Diagnostics& diagnostics);

/// Reads `<sourceFiles>` of any owner. Their names are resolved from `folders`.
Code read_code(const Element& owner, const std::vector<Path>& folders, Diagnostics& diagnostics);

Variant read_variant(const Element& implementation, const std::vector<Path>& folders,
                     Diagnostics& diagnostics);

/// The output of the link step, by default "main".
Written read_program_name(const Element& implementation);

}  // namespace tutti::tool
