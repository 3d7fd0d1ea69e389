// What descriptors and pragmas both write in the same way. A malformed phrase throws a SyntaxError.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

/// Runs `read` on the phrase's text, if it has any, and reports a SyntaxError there.
template <class Read>
void parse(const Written& phrase, Diagnostics& diagnostics, Read read) {
    try {
        if (phrase) {
            read(phrase.text);
        }
    } catch (const SyntaxError& error) {
        diagnostics.error(phrase.where, error.what());
    }
}

/// The items between commas, or between semicolons; none for an empty text.
std::vector<Written> items_of(const Written& list);
std::vector<Written> instances_in(const Written& list);

/// What stands before the first colon, and after it. "::" is no colon.
std::pair<Written, Written> around_colon(const Written& phrase);

/// Sets the parameter's type, and its container if it is one.
void read_type(const std::string& text, const Written& element_type, Parameter& parameter);

/// "low,high" or "low,high,step", for a parameter whose type is known.
Range parse_range(const Written& bounds, const Parameter& parameter);

std::vector<Written> parse_partition(const Written& sizes);
void check_tolerance(const std::string& text);

/// A tunable's values without repeats. One more than the limit is enough for the limit to be reported.
Words distinct_values(const Words& values);

/// "function" or "function: a, b".
void read_prepare(const Written& phrase, Variant& variant, Diagnostics& diagnostics);

/// The first of `folders` that holds `name` gives the result. If none does, that is reported.
std::optional<Path> resolve(const Written& name, const std::vector<Path>& folders, Diagnostics& diagnostics);

}  // namespace tutti::tool
