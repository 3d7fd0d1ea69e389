// From what the glue passes to operands that have been checked.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

/// Unchecked: a negative extent counts as none.
Footprint footprint_of(const tutti_argument& argument);

/// Fills in the call's arguments, uses and terms. Throws a tutti::Error that names what is wrong.
void read_arguments(Call& call, const Invocation& invocation);

/// Throws a tutti::Error that names the interface and the parameter.
[[noreturn]] void refuse_argument(const tutti_interface& interface, std::size_t parameter,
                                  const std::string& complaint);

/// The bytes of an operand, which may be none. Throws as read_arguments() does.
Footprint checked_footprint(const Invocation& invocation, std::size_t parameter);

/// Lets the call outlive its caller's variables.
void copy_values(Call& call);

/// The footprint to claim for a use: with overlapping operands, one for all of those in its container.
Footprint footprint_to_claim(const Call& call, const Use& use);

/// Covers the call's operands in the use's container if it writes any of them; else the use's own.
Footprint footprint_together(const Call& call, const Use& use);

}  // namespace tutti::runtime
