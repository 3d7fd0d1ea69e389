// The glue for structs whose members are named. <tutti/members.h> has what it calls.
//
// A call's arguments are the declared parameters, the members, the return value, the structs that return to
// the caller, and last the mark of an interface that blocks.
#pragma once

#include "emit/emit.hpp"

namespace tutti::tool {

/// What a wrapper does about structs, around its call of the runtime.
struct StructsInWrapper {
    std::string before;
    Words results;       ///< arguments that follow the return value
    std::string checks;  ///< of the arguments, once those are described
    std::string after;
};
StructsInWrapper structs_in_wrapper(const Interface& interface);

/// The table's names for those results, in C.
Words further_results_of(const Interface& interface);

/// What a trampoline does about structs, around its call of the author's function.
struct StructsInTrampoline {
    std::string before;
    std::string after;
};
StructsInTrampoline structs_in_trampoline(const Entry& entry);

/// The tutti_argument that a trampoline unpacks for this parameter.
std::string argument_in_trampoline(const Entry& entry, std::size_t index);

}  // namespace tutti::tool
