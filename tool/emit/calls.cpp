// What a wrapper does: it describes the arguments, evaluates context and constraints, and calls the runtime.

#include "emit/calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emit/members.hpp"
#include "ir/extent.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view describing = R"(@template@static inline void tutti_@name@_describe(
        const tutti_argument* tutti_arguments, double* tutti_context, unsigned char* tutti_allowed) {
@description@    (void)tutti_arguments;
    (void)tutti_context;
    (void)tutti_allowed;
}

)";

constexpr std::string_view partition =
    R"(@template@static inline const tutti_partition* tutti_@name@_partition(void) {
@cuts@@shapes@    static const tutti_partition tutti_blocks = {
        tutti_cuts, @cut_count@, @shapes_name@, @shape_count@, tutti_@name@_describe@types@};
    return &tutti_blocks;
}

)";

std::string element_type(const Type& type) {
    return type.is_pointer ? type.base : "typename std::remove_pointer<" + type.base + ">::type";
}

std::string operand_type(const Parameter& parameter) {
    return fmt::format("tutti::Operand<{}{}>", parameter.access == Access::read ? "const " : "",
                       element_type(parameter.type));
}

// Empty unless Clang saw only real numbers in the struct. Make may be given flags that change their type, so
// the compiler has the last word.
std::string numbers_in_struct(const Parameter& operand, const std::string& pointer) {
    if (operand.fields.empty() || operand.has_doubtful_fields || operand.fields[0].real_paths.empty()) {
        return "";
    }
    const Field& whole = operand.fields[0];
    std::string numbers;
    for (const std::string& path : whole.real_paths) {
        const std::string own = fmt::format("TUTTI_NUMBERS_IN((*{}){})", pointer, path);
        numbers = numbers.empty() ? own : fmt::format("tutti_alike({}, {})", numbers, own);
    }
    return fmt::format("sizeof *{0} == {1} * sizeof (*{0}){2} ? {3} : TUTTI_BYTES", pointer, whole.real_count,
                       whole.real_paths[0], numbers);
}

class CallWriter {
public:
    CallWriter(const Plan& plan, const Interface& interface, Form form)
        : plan_(plan), interface_(interface), form_(form) {}

    std::string body() const {
        Words arguments;
        for (const Parameter& parameter : interface_.parameters) {
            arguments.push_back(argument_of(parameter));
        }
        std::string text;
        if (interface_.returns) {
            // A pointer to const makes a template's type const too.
            const std::string type = interface_.is_template() ? "typename std::remove_const<" +
                                                                    interface_.return_type() + ">::type"
                                                              : interface_.return_type();
            text = fmt::format("    {0} tutti_result = TUTTI_SAMPLE({0});\n", type);
            arguments.emplace_back(
                "tutti_made_of(TUTTI_NUMBERS_AT(&tutti_result), tutti_value_argument(&tutti_result, sizeof "
                "tutti_result))");
        }
        const StructsInWrapper structs = structs_in_wrapper(interface_);
        append(arguments, structs.results);
        text += structs.before + local_array("tutti_argument tutti_arguments", arguments) + structs.checks;
        for (std::size_t i = 0; i < interface_.parameters.size(); ++i) {
            text += shape_for_preparing(i);
        }
        if (const auto blocks = plan_.blocks.find(interface_.name.text); blocks != plan_.blocks.end()) {
            return text + call_in_blocks(blocks->second);
        }
        Words context;
        for (const ContextItem& item : context_of(interface_)) {
            context.push_back(item.code.empty() ? "(double)" + fetching(widened(interface_, item.name))
                                                : item.code);
        }
        append(context, features_and_flops());
        const Words allowed = conditions();
        text += local_array("const double tutti_context", context);
        text += local_array("const unsigned char tutti_allowed", allowed);
        const std::string split = interface_.splitting.extent
                                      ? fmt::format(", tutti_{}_split{}()", interface_.identifier(),
                                                    template_arguments(texts_of(interface_.template_types)))
                                      : "";
        text += fmt::format("    TUTTI_CALL{}({}, {}, {}, {}{});\n", split.empty() ? "" : "_OR_SPLIT",
                            table(), arguments.empty() ? "NULL" : "tutti_arguments",
                            context.empty() ? "NULL" : "tutti_context",
                            allowed.empty() ? "NULL" : "tutti_allowed", split);
        return text + structs.after + (interface_.returns ? "    return tutti_result;\n" : "");
    }

    // Of one block or part, whose values and extents are known only from its arguments.
    std::string description() const {
        Words context;
        for (const ContextItem& item : context_of(interface_)) {
            context.push_back(item.code.empty() ? "(double)" + extent_in_arguments(item.name) : item.code);
        }
        append(context, features_and_flops());
        std::string statements;
        for (std::size_t i = 0; i < context.size(); ++i) {
            statements += fmt::format("    tutti_context[{}] = {};\n", i, context[i]);
        }
        const Words allowed = conditions();
        for (std::size_t i = 0; i < allowed.size(); ++i) {
            if (allowed[i] != "1") {
                statements +=
                    fmt::format("    tutti_allowed[{0}] = tutti_allowed[{0}] && {1};\n", i, allowed[i]);
            }
        }
        return locals_for(interface_, statements, false) + statements;
    }

    // If the code may hold a name that nothing declares, the compiler must say so at the descriptor's line.
    std::string located(const Written& origin, const std::string& code) const {
        const auto has_its_members = [&](const Parameter& one) {
            return one.copy != Parameter::Copy::none &&
                   names_parameter(interface_, origin.text, one.name.text);
        };
        if (!origin.where.source || (foreign_names(interface_, origin.text).empty() &&
                                     std::ranges::none_of(interface_.parameters, has_its_members))) {
            return code;
        }
        const Path file =
            reached_from(plan_.application.main_descriptor.parent_path(), settled(origin.where.source->name));
        return fmt::format("\n#line {} {}\n            {}\n{}\n        ", line_of(origin.where),
                           c_string(file.string()), code, own_lines_again);
    }

private:
    std::string table() const {
        return interface_.is_template() ? fmt::format("tutti_glue::Registered<tutti_{}_instance{}>::table()",
                                                      interface_.identifier(),
                                                      template_arguments(texts_of(interface_.template_types)))
                                        : "&" + table_symbol(interface_, plan_.options);
    }

    bool is_given_as_pointer(const Parameter& parameter) const {
        return parameter.is_plain_operand() && (form_ != Form::operands || parameter.is_member);
    }

    // In a region, the elements behind a plain pointer may be on a device.
    std::string fetching(const std::string& code) const {
        std::string result;
        const char* copied = code.data();
        const auto replace = [&](std::string_view from, std::string_view to, const std::string& text) {
            result.append(copied, from.begin()).append(text);
            copied = to.end();
        };
        std::vector<bool> opened_element;
        const std::vector<Token> tokens = tokens_of(code);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const std::string_view before = text_at(tokens, i - 1);
            const std::optional<Naming> naming = parameter_at(interface_, tokens, i);
            const bool is_pointer = naming && is_given_as_pointer(interface_.parameters[naming->parameter]);
            const std::size_t first = std::exchange(i, naming ? naming->last_token : i);
            const std::string_view text(tokens[first].text.begin(), tokens[i].text.end());
            if (is_pointer && text_at(tokens, i + 1) == "[") {
                replace(text, tokens[++i].text, fmt::format("TUTTI_ELEMENT({}, ", text));
                opened_element.push_back(true);
            } else if (is_pointer && before == "*") {
                replace(before, text, fmt::format("TUTTI_ELEMENT({}, 0)", text));
            } else if (text == "[") {
                opened_element.push_back(false);
            } else if (text == "]" && !opened_element.empty()) {
                replace(text, text, opened_element.back() ? ")" : "]");
                opened_element.pop_back();
            }
        }
        return result.append(copied);
    }

    std::string count(const Written& extent) const {
        return located(extent, fetching(widened(interface_, extent.text)));
    }

    std::string number(const Written& expression) const {
        const std::string code = with_addresses(interface_, expression.text, [&](std::size_t index) {
            return fmt::format("(({})tutti_arguments[{}].data)", interface_.parameters[index].type.spelling(),
                               index);
        });
        return located(expression, "(" + fetching(with_wide_parameters(interface_, code)) + ")");
    }

    std::string argument_of(const Parameter& parameter) const {
        const std::string& name = parameter.name.text;
        if (!parameter.is_operand()) {
            return parameter.type.is_pointer ? fmt::format("tutti_value_argument({0}, sizeof *{0})", name)
                                             : fmt::format("tutti_value_argument(&{0}, sizeof {0})", name);
        }
        Words shape;
        for (const Written& extent : parameter.extents) {
            shape.push_back(count(extent));
        }
        const bool is_matrix = shape.size() == 2;
        if (is_matrix) {
            shape.push_back(parameter.row_width ? count(parameter.row_width) : "0");
        }
        const std::string extents = shape.empty() ? "1" : joined(shape, ", ");
        const char* kind = is_matrix ? "matrix" : "vector";
        if (!is_given_as_pointer(parameter)) {
            const std::string numbers =
                numbers_in_struct(parameter, "(" + element_type(parameter.type) + "*)0");
            const std::string argument = fmt::format(
                "{}.{}({})",
                parameter.container == Container::none ? name : operand_type(parameter) + "(" + name + ")",
                kind, extents);
            return numbers.empty() ? argument : fmt::format("tutti_made_of({}, {})", numbers, argument);
        }
        const std::string first = parameter.type.row_extents.empty()
                                      ? name
                                      : fmt::format("(const {}*){}", parameter.type.base, name);
        const std::string numbers = numbers_in_struct(parameter, first);
        const std::string bytes = parameter.is_member ? "TUTTI_POINTEE_BYTES(" + name + ")"
                                  : parameter.type.kind == Type::Kind::nothing ? "1"
                                                                               : "sizeof *" + first;
        return fmt::format("tutti_made_of({}, tutti_{}_argument({}, {}, {}))",
                           numbers.empty() ? "TUTTI_NUMBERS_AT(" + first + ")" : numbers, kind, first, bytes,
                           extents);
    }

    // A prepared state is kept while the extents are, but p[n * d] is as long for 2 x 3 as for 3 x 2.
    std::string shape_for_preparing(std::size_t index) const {
        const Parameter& operand = interface_.parameters[index];
        const bool is_prepared_from = std::ranges::any_of(interface_.variants, [&](const Variant& variant) {
            return contains(texts_of(variant.prepare_inputs), operand.name.text);
        });
        std::string code;
        for (const Written& extent : is_prepared_from ? operand.extents : std::vector<Written>()) {
            for (const std::string& term : terms_of(interface_, extent.text)) {
                code +=
                    term == extent.text
                        ? ""
                        : fmt::format("    tutti_add_to_shape(&tutti_arguments[{}], TUTTI_NUMBER_IN({}));\n",
                                      index, fetching(with_wide_parameters(interface_, term)));
            }
        }
        return code;
    }

    std::string extent_in_arguments(const std::string& extent) const {
        std::string first;
        const auto blocks = plan_.blocks.find(interface_.name.text);
        for (const Cut& cut : blocks != plan_.blocks.end() ? blocks->second.cuts : std::vector<Cut>()) {
            if (cut.extent == extent && cut.axis != Axis::csr_rows) {
                return fmt::format("tutti_arguments[{}].{}", cut.operand,
                                   cut.axis == Axis::rows ? "rows" : "cols");
            }
        }
        for (std::size_t i = 0; i < interface_.parameters.size() && first.empty(); ++i) {
            const Words extents = texts_of(interface_.parameters[i].extents);
            if (contains(extents, extent)) {
                first = fmt::format("tutti_arguments[{}].{}", i, extents.back() == extent ? "cols" : "rows");
            }
        }
        return first;
    }

    Words features_and_flops() const {
        Words values;
        for (const Feature& feature : interface_.features) {
            values.push_back("tutti_fraction((double)" + number(feature.expression) + ")");
        }
        if (const Written& flops = interface_.flops) {
            // In real numbers, a count can neither overflow nor divide by zero.
            const std::string code = number({with_built_in_functions(flops.text), flops.where});
            const bool needs_integers = flops.text.find_first_of("%&|^~[") != std::string::npos ||
                                        flops.text.find("<<") != std::string::npos ||
                                        flops.text.find(">>") != std::string::npos;
            values.push_back("(double)" + (needs_integers ? code : replaced(code, "(int64_t)", "(double)")));
        }
        return values;
    }

    // One for each variant, or none if no variant has any.
    Words conditions() const {
        Words allowed;
        bool has_any = false;
        for (const Variant& variant : interface_.variants) {
            Words terms;
            for (const Written& condition : variant.call_conditions) {
                terms.push_back(number(condition));
            }
            has_any = has_any || !terms.empty();
            allowed.push_back(terms.empty() ? "1" : "(unsigned char)(" + joined(terms, " && ") + " ? 1 : 0)");
        }
        return has_any ? allowed : Words{};
    }

    std::string call_in_blocks(const Blocks& blocks) const {
        Words sizes;
        for (const Cut& cut : blocks.cuts) {
            sizes.push_back(cut.size.text == "?" ? "0" : count(cut.size));
        }
        return local_array("const int64_t tutti_block_sizes", sizes) +
               fmt::format(
                   "    TUTTI_CALL_IN_BLOCKS({}, tutti_arguments, tutti_{}_partition{}(), "
                   "tutti_block_sizes);\n",
                   table(), interface_.identifier(), template_arguments(texts_of(interface_.template_types)));
    }

    const Plan& plan_;
    const Interface& interface_;
    Form form_;
};

}  // namespace

std::string local_array(std::string_view declaration, const Words& items) {
    return items.empty() ? ""
                         : fmt::format("    {}[] = {{\n        {},\n    }};\n", declaration,
                                       joined(items, ",\n        "));
}

const char* spelling(Axis axis) {
    return axis == Axis::rows ? "TUTTI_ROWS" : axis == Axis::cols ? "TUTTI_COLS" : "TUTTI_CSR_ROWS";
}

std::string locals_for(const Interface& interface, const std::string& code, bool with_operands) {
    std::string locals;
    for (std::size_t i = 0; i < interface.parameters.size(); ++i) {
        const Parameter& parameter = interface.parameters[i];
        const std::string& name = parameter.name.text;
        if (parameter.is_member || !names_parameter(interface, code, name)) {
            continue;
        }
        if (parameter.container != Container::none) {
            locals += container_over_argument(parameter, name, i);
        } else if (!parameter.is_operand() && parameter.type.is_pointer) {
            locals += fmt::format("    const {0}* {1} = (const {0}*)tutti_arguments[{2}].data;\n",
                                  parameter.type.base, name, i);
        } else if (!parameter.is_operand()) {
            locals += fmt::format("    const {0} {1} = *(const {0}*)tutti_arguments[{2}].data;\n",
                                  parameter.type.base, name, i);
        } else if (with_operands) {
            locals += fmt::format("    {0} {1} = ({0})tutti_arguments[{2}].data;\n",
                                  parameter.type.spelling(), name, i);
        }
    }
    return locals;
}

std::string expression_over_locals(const Plan& plan, const Interface& interface, const Written& expression) {
    return CallWriter(plan, interface, Form::pointers)
        .located(expression, "(" + with_wide_parameters(interface, expression.text) + ")");
}

std::string wrapper_body(const Plan& plan, const Interface& interface, Form form) {
    return CallWriter(plan, interface, form).body();
}

std::string partition_of(const Plan& plan, const Interface& interface) {
    const auto blocks = plan.blocks.find(interface.name.text);
    if (blocks == plan.blocks.end() && !interface.splitting.extent) {
        return {};
    }
    const Words types = texts_of(interface.template_types);
    const std::string description =
        fill(describing, {{"template", template_head(types)},
                          {"name", interface.identifier()},
                          {"description", CallWriter(plan, interface, Form::pointers).description()}});
    if (interface.splitting.extent) {
        return description + split_table_of(plan, interface);
    }
    Words cuts;
    for (const Cut& cut : blocks->second.cuts) {
        const Csr csr = interface.parameters[cut.operand].csr.value_or(Csr());
        cuts.push_back(fmt::format("{{{} /* {} */, {}, {}, {}, {}, {}}}", cut.operand,
                                   interface.parameters[cut.operand].name.text, spelling(cut.axis), cut.loop,
                                   cut.size.text == "?" ? 1 : 0, interface.find(csr.offsets.text).value_or(0),
                                   interface.find(csr.columns.text).value_or(0)));
    }
    Words shapes;
    for (const Shape& shape : blocks->second.shapes) {
        shapes.push_back(fmt::format("{{{} /* {} */, {}, {}}}", shape.value,
                                     interface.parameters[shape.value].name.text, shape.operand,
                                     spelling(shape.axis)));
    }
    return description +
           fill(partition, {{"template", template_head(types)},
                            {"types", template_arguments(types)},
                            {"name", interface.identifier()},
                            {"cuts", local_array("static const tutti_cut tutti_cuts", cuts)},
                            {"cut_count", std::to_string(cuts.size())},
                            {"shapes", local_array("static const tutti_shape tutti_shapes", shapes)},
                            {"shapes_name", shapes.empty() ? "NULL" : "tutti_shapes"},
                            {"shape_count", std::to_string(shapes.size())}});
}

std::string declaration_of(const Parameter& parameter, Form form) {
    const bool is_const = form == Form::declared ? parameter.type.is_const : parameter.access == Access::read;
    const std::string type =
        parameter.container != Container::none ? (is_const ? "const " : "") + container_type(parameter) + "&"
        : form == Form::declared && parameter.type.is_reference ? "const " + parameter.type.base + "&"
        : form == Form::operands && parameter.is_operand()      ? "const " + operand_type(parameter) + "&"
                                                                : "";
    return type.empty() ? parameter.type.declaring(parameter.name.text) : type + " " + parameter.name.text;
}

}  // namespace tutti::tool
