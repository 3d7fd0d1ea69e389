// What extents say about an interface: how to evaluate them, and which numbers a call's time depends on.
#pragma once

#include <string>
#include <vector>

#include "ir/component.hpp"

namespace tutti::tool {

/// C that evaluates the extent as an int64_t. Parameters are widened first, so that `n * m` cannot overflow.
std::string widened(const Interface& interface, const std::string& extent);

/// The context of a call, each item an expression over the parameters.
Words context_of(const Interface& interface);

/// Why training cannot make this interface's operands itself, with the remedy; empty if it can.
std::string training_obstacle(const Interface& interface);

/// The parameters that have a range: what an `inputs` function takes.
std::vector<Parameter> ranged_parameters(const Interface& interface);

/// As in a prototype: "int n, float* x", or "void".
std::string parameter_list(const std::vector<Parameter>& parameters);

}  // namespace tutti::tool
