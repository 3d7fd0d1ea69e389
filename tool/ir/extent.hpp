// What extents say about an interface: how to evaluate them, and which numbers a call's time depends on.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ir/component.hpp"

namespace tutti::tool {

/// C that evaluates the extent as an int64_t. Parameters are widened first, so that `n * m` cannot overflow.
std::string widened(const Interface& interface, const std::string& extent);

/// Likewise, but the result keeps its type, so that a fraction stays one.
std::string with_wide_parameters(const Interface& interface, const std::string& expression);

/// Replaces each use of an operand as a plain address by what `address` gives for its index.
std::string with_addresses(const Interface& interface, const std::string& expression,
                           const std::function<std::string(std::size_t)>& address);

/// The first operand whose elements the expression reads, or null.
const Parameter* operand_read_by(const Interface& interface, const std::string& expression);

bool names_parameter(const Interface& interface, const std::string& expression, const std::string& parameter);

/// What an extent reads from the parameters, such as "n", "s.dims[0]" and "*count", as far as each can be
/// evaluated by itself.
Words terms_of(const Interface& interface, const std::string& extent);

/// Counts of flops and costs often have a logarithm, and <math.h> would bring names such as y1 into the
/// caller's file.
std::string with_built_in_functions(const std::string& expression);

/// The names in an expression that only the program can declare.
Words foreign_names(const Interface& interface, const std::string& expression);

/// As the runtime's tutti_meaning.
enum class Meaning { size, hint, category };

struct ContextItem {
    std::string name;  ///< a parameter, or an extent that is more than numbers
    Meaning meaning = Meaning::size;
    std::string code = {};  ///< for a parameter, the C that gives a double
};

/// The context of a call apart from its features. Only the compiler knows whether a type of the user's own is
/// an integer or an enum, so such a parameter has an item for each, and the one that does not apply is zero.
std::vector<ContextItem> context_of(const Interface& interface);

/// Why training cannot make this interface's operands itself, with the remedy; empty if it can.
std::string training_obstacle(const Interface& interface);

/// The parameters that have a range: what an `inputs` function takes. For a container, that is its size.
std::vector<Parameter> ranged_parameters(const Interface& interface);

/// Such as "tutti::Vector<float>".
std::string container_type(const Parameter& parameter);

/// As a variant declares it: "float* x".
std::string declaration_of(const Parameter& parameter);

/// As in a prototype: "int n, float* x", or "void".
std::string parameter_list(const std::vector<Parameter>& parameters);

/// On a device, an array of arrays is a pointer to its first element.
std::vector<Parameter> as_given_to(Target target, std::vector<Parameter> parameters);

}  // namespace tutti::tool
