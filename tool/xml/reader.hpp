// One descriptor's elements to ir. What holds for every front end is left to compose/validate.
#pragma once

#include <optional>
#include <vector>

#include "ir/component.hpp"
#include "xml/element.hpp"

namespace tutti::tool {

/// "true" in any case, or "1".
bool is_true(const Written& value);

/// Runs `read` on the attribute's text, if it has any, and reports a SyntaxError at the attribute.
template <class Read>
void parse(const Written& attribute, Diagnostics& diagnostics, Read read) {
    try {
        if (attribute) {
            read(attribute.text);
        }
    } catch (const SyntaxError& error) {
        diagnostics.error(attribute.where, error.what());
    }
}

/// The items between commas; none for an empty text.
std::vector<Written> items_of(const Written& list);

/// An interface or an implementation with its wrappers, and elements in place of the short form's attributes.
/// The readers below take this.
Element in_long_form(Element element);

bool is_compilable(const Path& file);
bool is_header(const Path& file);

/// The sign for a word such as "min" or "lessThan", or an empty string.
std::string comparison_named(const std::string& word);

std::vector<Written> read_constraints(const Element& implementation, Diagnostics& diagnostics);
std::vector<Tunable> read_tunables(const Element& implementation, Diagnostics& diagnostics);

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
