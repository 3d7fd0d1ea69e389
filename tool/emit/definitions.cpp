// The wrapper of an interface that its author declares is an ordinary function, defined once. So callers
// that know only the author's header go through Tutti too.

#include <fmt/core.h>

#include "emit/calls.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

// The declaration may give a pointer as an array, of which newer compilers warn.
constexpr std::string_view plain_definition = R"(
TUTTI_EXTERN TUTTI_VISIBLE const tutti_interface @table@;

#pragma GCC diagnostic push
#if defined(__clang__) ? __clang_major__ >= 15 : __GNUC__ >= 11
#pragma GCC diagnostic ignored "-Warray-parameter"
#endif
#if !defined(__clang__) && __GNUC__ >= 11
#pragma GCC diagnostic ignored "-Wvla-parameter"
#endif
@wrapper@#pragma GCC diagnostic pop
@rehearsal@)";

std::string instantiation_of(const Interface& interface, const Written& instance) {
    Words parameters;
    for (const Parameter& parameter : declared_parameters(interface)) {
        parameters.push_back(declaration_of(parameter, Form::declared));
    }
    std::string signature = fmt::format("{} {}<@>({})", interface.return_type(),
                                        unqualified(interface.name.text), joined(parameters, ", "));
    const Words types = type_list(instance.text);
    for (std::size_t i = 0; i < types.size(); ++i) {
        signature = with_name_replaced(signature, interface.template_types[i].text, types[i]);
    }
    return in_scope_of(interface.name.text,
                       fmt::format("template {};\n", replaced(signature, "@", instance.text)));
}

}  // namespace

std::string definition_of(const Plan& plan, const Interface& interface) {
    if (interface.is_template()) {
        std::string text =
            fmt::format("\n#include \"../{}\"\n\n", wrapper_file(interface.name.text, plan.options));
        for (const Written& instance : interface.instances) {
            text += instantiation_of(interface, instance);
        }
        return text;
    }
    const std::string partition = partition_of(plan, interface);
    const std::string wrapper =
        (partition.empty()
             ? ""
             : fmt::format("#ifndef {}\n{}#endif\n", guard_of(interface, plan.options), partition)) +
        wrapper_of(plan, interface, Form::declared);
    return fill(plain_definition, {{"table", table_symbol(interface, plan.options)},
                                   {"wrapper", in_scope_of(interface.name.text, wrapper)},
                                   {"rehearsal", rehearsal_of(interface)}});
}

}  // namespace tutti::tool
