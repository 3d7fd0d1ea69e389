// The calls that training makes of an interface with no inputs function.

#include <fmt/core.h>

#include "emit/calls.hpp"
#include "ir/extent.hpp"

namespace tutti::tool {
namespace {

using Role = Parameter::Role;

constexpr std::string_view rehearsal = R"(
/* A call for training, whose operands the runtime makes. It stands here to see the includer's types. */
@head@void @symbol@(const double* tutti_values) {
    (void)tutti_values;
@locals@    @name@(@arguments@);
}
)";

std::string sample_of(const Parameter& parameter, std::size_t& next_value) {
    const std::string type = parameter.has_own_shape ? "size_t" : parameter.type.spelling();
    if (parameter.range) {
        return fmt::format("({})tutti_values[{}]", type, next_value++);
    }
    if (!parameter.type.row_extents.empty()) {
        return "NULL";
    }
    if (parameter.is_operand() || parameter.role == Role::row_width || parameter.role == Role::csr_first) {
        return fmt::format("({})0", type);
    }
    return parameter.type.is_arithmetic() ? "(" + type + ")1" : "TUTTI_SAMPLE(" + type + ")";
}

// A container carries its shape, so that must be worked out before the call. `arguments` become names.
std::string sample_locals(const Interface& interface, Words& arguments) {
    std::string values;
    std::string shaped;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Parameter& parameter = interface.parameters[i];
        const std::string& name = parameter.name.text;
        if (parameter.container == Container::none) {
            values += fmt::format("    {} = {};\n", parameter.type.declaring(name), arguments[i]);
        } else {
            Words shape;
            for (const Written& extent : parameter.extents) {
                shape.push_back(parameter.has_own_shape ? arguments[i]
                                                        : "(size_t)" + widened(interface, extent.text));
            }
            if (parameter.container == Container::matrix) {
                shape.push_back(shape.back());
            }
            (parameter.has_own_shape ? values : shaped) += container_over(parameter, name, "nullptr", shape);
        }
        arguments[i] = name;
    }
    return values + shaped;
}

}  // namespace

std::string rehearsal_of(const Interface& interface) {
    if (interface.inputs || !training_obstacle(interface).empty()) {
        return {};
    }
    Words arguments;
    arguments.reserve(interface.parameters.size());
    std::size_t next_value = 0;
    for (const Parameter& parameter : interface.parameters) {
        arguments.push_back(sample_of(parameter, next_value));
    }
    const std::string locals = interface.has_containers() ? sample_locals(interface, arguments) : "";
    const Words types = texts_of(interface.template_types);
    const std::string symbol = rehearse_symbol(interface);
    const std::string head =
        !types.empty()
            ? template_head(types)
            : fmt::format(
                  "TUTTI_EXTERN TUTTI_VISIBLE void {}(const double* tutti_values);\n__attribute__((weak)) ",
                  symbol);
    return fill(rehearsal, {{"head", head},
                            {"symbol", symbol},
                            {"locals", locals},
                            {"name", (locals.empty() && types.empty() ? "" : "::") + interface.name.text +
                                         template_arguments(types)},
                            {"arguments", arguments.empty() ? "" : laid_out(arguments)}});
}

}  // namespace tutti::tool
