// Pieces of generated code that wrappers, rehearsals and trampolines share.
#pragma once

#include "emit/emit.hpp"

namespace tutti::tool {

/// How a wrapper takes the operands that are not declared as containers. A `declared` one takes pointers,
/// and must match the author's declaration to the letter.
enum class Form { pointers, declared, operands };

/// Stands on a line of its own where the compiler must go back to counting the header's own lines.
constexpr std::string_view own_lines_again = "#line";

/// Gives each such line its number.
std::string with_lines_counted(const std::string& text, const std::string& file);

/// A wrapper's head and body, outside its namespaces. `checks` are its first statements.
std::string wrapper_of(const Plan& plan, const Interface& interface, Form form,
                       const std::string& checks = {});

/// The macro that a wrapper's header defines.
std::string guard_of(const Interface& interface, const Options& options);

/// What follows the source that declares the interface: the definition of that function.
std::string definition_of(const Plan& plan, const Interface& interface);

/// The statements of a wrapper.
std::string wrapper_body(const Plan& plan, const Interface& interface, Form form);

/// What the wrappers of a partitioned interface need before them; empty for any other.
std::string partition_of(const Plan& plan, const Interface& interface);

/// The function that training calls; empty if the runtime cannot make the operands.
std::string rehearsal_of(const Interface& interface);

/// What a template's wrappers need before them, and the file of its variants that follows them.
std::string instance_table_of(const Interface& interface, const Options& options);
std::string template_variants_of(const Plan& plan, const Interface& interface);
void emit_instances_header(Files& files);

/// The wrapper that deduces a template's types from ranges and containers.
std::string deducing_overload_of(const Interface& interface);

/// Of a template, the definition only.
std::string trampoline_of(const Entry& entry, Language language);

/// Declares a container of this name that owns nothing, over `data`.
std::string container_over(const Parameter& parameter, const std::string& name, const std::string& data,
                           const Words& shape);

/// Likewise over the argument of this index.
std::string container_over_argument(const Parameter& parameter, const std::string& name, std::size_t index);

/// As a wrapper of that form declares it.
std::string declaration_of(const Parameter& parameter, Form form);

bool names_type(const Parameter& parameter, const std::string& template_type);

/// "template <class T>\n" and "<T>"; both empty without types.
std::string template_head(const Words& types);
std::string template_arguments(const Words& types);

/// A list in round brackets: on one line if it is short, otherwise an item a line.
std::string laid_out(const Words& items);

std::string split_table_of(const Plan& plan, const Interface& interface);

/// Declares the values that `code` names, from `tutti_arguments`; and its operands too, as host pointers.
std::string locals_for(const Interface& interface, const std::string& code, bool with_operands);
/// C for an expression over those.
std::string expression_over_locals(const Plan& plan, const Interface& interface, const Written& expression);

/// Nothing if there are no items.
std::string local_array(std::string_view declaration, const Words& items);
const char* spelling(Axis axis);

}  // namespace tutti::tool
