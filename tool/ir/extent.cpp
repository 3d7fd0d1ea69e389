#include "ir/extent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "ir/members.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

// One place where an extent names a parameter.
struct Use {
    const Parameter* parameter;
    std::string_view text;  // the name, and any members selected from it with dots
    std::string_view next;  // the token after that
    bool is_in_sizeof;
    bool is_dereferenced;
    bool selects;  // the text goes on beyond the parameter's name
    bool may_be_pointer;

    bool is_number() const {
        return !parameter->is_operand() && !selects && !is_unfinished() && !is_struct();
    }
    bool is_struct() const { return parameter->copy != Parameter::Copy::none; }
    bool is_plain_member() const {
        return is_struct() && selects && !is_unfinished() && !is_in_sizeof && !may_be_pointer;
    }
    bool is_shape() const {
        return parameter->container != Container::none &&
               (text.ends_with(".size") || text.ends_with(".rows") || text.ends_with(".cols"));
    }
    bool is_address() const { return parameter->is_plain_operand() && !is_unfinished() && !is_dereferenced; }
    bool is_unfinished() const { return next == "[" || next == "(" || next == "->"; }
};

std::vector<Use> uses_in(const Interface& interface, std::string_view extent) {
    std::vector<Use> uses;
    const std::vector<Token> tokens = tokens_of(extent);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::optional<Naming> naming = parameter_at(interface, tokens, i);
        if (!naming) {
            continue;
        }
        const Parameter& parameter = interface.parameters[naming->parameter];
        const std::string_view before = text_at(tokens, i - 1);
        const std::string_view first_sign = !parameter.is_operand() && parameter.type.is_pointer ? "->" : ".";
        const bool follows_factor =
            i >= 2 && (tokens[i - 2].kind != Token::Kind::sign || tokens[i - 2].text == "]");
        std::size_t last = naming->last_token;
        while (text_at(tokens, last + 1) == (last == i ? first_sign : ".") && last + 2 < tokens.size()) {
            last += 2;
        }
        uses.push_back({&parameter,
                        {tokens[i].text.begin(), tokens[last].text.end()},
                        text_at(tokens, last + 1),
                        before == "sizeof" || (before == "(" && text_at(tokens, i - 2) == "sizeof"),
                        before == "*",
                        last != naming->last_token,
                        before == "*" && !follows_factor});
    }
    return uses;
}

std::string widened(const Use& use) {
    if (use.is_shape()) {
        return fmt::format("(int64_t){}", use.text);
    }
    if (use.parameter->is_operand() || use.is_in_sizeof || use.is_unfinished() ||
        (use.is_struct() && !use.selects) || use.parameter->type.kind == Type::Kind::floating) {
        return std::string(use.text);
    }
    // Only the compiler knows whether the user's type is an integer.
    return use.parameter->type.kind == Type::Kind::integer ? fmt::format("(int64_t){}", use.text)
                                                           : fmt::format("tutti_wide({})", use.text);
}

// `start` lies among the tokens. It gets the subscripts, arguments and members that follow it there.
std::string with_suffixes(std::string_view start, const std::vector<Token>& tokens) {
    const char* end = start.end();
    int depth = 0;
    std::string_view before;
    const auto is_earlier = [&](const Token& token) { return token.text.begin() < start.end(); };
    for (const Token& token : std::span(std::ranges::partition_point(tokens, is_earlier), tokens.end())) {
        if (depth == 0 && !contains({"[", "(", ".", "->"}, token.text) && !contains({".", "->"}, before)) {
            break;
        }
        depth += depth_change(token.text);
        before = token.text;
        end = token.text.end();
    }
    return {start.begin(), end};
}

bool is_literal(std::string_view extent) {
    const std::vector<Token> tokens = tokens_of(extent);
    return std::none_of(tokens.begin(), tokens.end(),
                        [](const Token& token) { return token.kind == Token::Kind::name; });
}

Words extents_of(const Interface& interface) {
    Words extents;
    for (const Parameter& parameter : interface.parameters) {
        for (const Written& extent : parameter.extents) {
            add_once(extents, extent.text);
        }
    }
    return extents;
}

// For a value that no extent names.
void add_items_for_value(const Interface& interface, const Parameter& parameter,
                         std::vector<ContextItem>& context) {
    const std::string& name = parameter.name.text;
    const Type& type = parameter.type;
    const std::string number = "(double)" + name;
    const std::string category = fmt::format("TUTTI_CATEGORY_IN({})", name);
    const bool is_own = type.kind == Type::Kind::users_own;
    const bool is_in_a_feature = std::ranges::any_of(interface.features, [&](const Feature& feature) {
        return names_parameter(interface, feature.expression.text, name);
    });
    if (contains({"bool", "_Bool", "char"}, type.base) || type.base.starts_with("enum ")) {
        context.push_back({name, Meaning::category, number});
        return;
    }
    if (parameter.range) {
        const std::string size = is_own ? number + " - " + category : number;
        context.push_back(
            {name, Meaning::size, type.kind == Type::Kind::integer ? size : "tutti_fraction(" + size + ")"});
    } else if (parameter.role != Parameter::Role::plain || type.base.starts_with("struct ")) {
        return;
    } else if (type.kind != Type::Kind::floating && !is_in_a_feature) {
        context.push_back({name, Meaning::hint, is_own ? fmt::format("TUTTI_INTEGER_IN({})", name) : number});
    }
    if (is_own) {
        context.push_back({name, Meaning::category, category});
    }
}

}  // namespace

std::string widened(const Interface& interface, const std::string& extent) {
    if (is_identifier(extent)) {
        return "(int64_t)" + (interface.find(extent) ? extent : "(" + extent + ")");
    }
    return "(int64_t)(" + with_wide_parameters(interface, extent) + ")";
}

std::string with_wide_parameters(const Interface& interface, const std::string& expression) {
    std::string result;
    const char* copied = expression.data();
    for (const Use& use : uses_in(interface, expression)) {
        result.append(copied, static_cast<std::size_t>(use.text.data() - copied));
        if (use.parameter->is_operand() && use.next == "->") {
            // tutti::Operand has * and [], but no ->.
            result += fmt::format("(*{}).", use.text);
            copied = use.next.data() + use.next.size();
        } else {
            result += widened(use);
            copied = use.text.data() + use.text.size();
        }
    }
    return result.append(copied);
}

std::string with_addresses(const Interface& interface, const std::string& expression,
                           const std::function<std::string(std::size_t)>& address) {
    std::string result;
    const char* copied = expression.data();
    for (const Use& use : uses_in(interface, expression)) {
        if (use.is_address() && !use.parameter->is_member) {
            result.append(copied, use.text.begin());
            result += address(static_cast<std::size_t>(use.parameter - interface.parameters.data()));
            copied = use.text.end();
        }
    }
    return result.append(copied);
}

const Parameter* operand_read_by(const Interface& interface, const std::string& expression) {
    for (const Use& use : uses_in(interface, expression)) {
        if (use.parameter->is_operand() && !use.is_shape() && !use.is_address()) {
            return use.parameter;
        }
    }
    return nullptr;
}

bool names_parameter(const Interface& interface, const std::string& expression,
                     const std::string& parameter) {
    const std::vector<Use> uses = uses_in(interface, expression);
    return std::any_of(uses.begin(), uses.end(),
                       [&](const Use& use) { return is_part_of(use.parameter->name.text, parameter); });
}

Words terms_of(const Interface& interface, const std::string& extent) {
    const std::vector<Token> tokens = tokens_of(extent);
    // A condition may be there to keep an element from being read.
    const bool has_condition = std::ranges::any_of(
        tokens, [](const Token& token) { return contains({"?", "&", "|", "and", "or"}, token.text); });
    Words terms;
    for (const Use& use : uses_in(interface, extent)) {
        const bool is_pointee = use.parameter->is_plain_operand() && !use.is_unfinished();
        const bool may_fail = (is_pointee || use.is_unfinished()) && !use.is_shape();
        if (!use.is_in_sizeof && !use.is_address() && !(has_condition && may_fail)) {
            add_once(terms, (is_pointee ? "*" : "") + with_suffixes(use.text, tokens));
        }
    }
    return terms;
}

std::string with_built_in_functions(const std::string& expression) {
    std::string result;
    const char* copied = expression.data();
    const std::vector<Token> tokens = tokens_of(expression);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool is_of_std = text_at(tokens, i - 1) == "::" && text_at(tokens, i - 2) == "std";
        if (contains({"log", "log2", "log10", "sqrt", "pow", "ceil", "floor", "min", "max"},
                     tokens[i].text) &&
            text_at(tokens, i + 1) == "(" &&
            (is_of_std || !contains({".", "->", "::"}, text_at(tokens, i - 1)))) {
            result.append(copied, tokens[is_of_std ? i - 2 : i].text.begin())
                .append(tokens[i].text.starts_with('m') ? "__builtin_f" : "__builtin_");
            copied = tokens[i].text.begin();
        }
    }
    return result.append(copied);
}

Words foreign_names(const Interface& interface, const std::string& expression) {
    Words names;
    for (const std::string_view name : free_names(expression)) {
        if (!interface.find(name) && !name.starts_with("tutti_") && !name.starts_with("__builtin_") &&
            name != "int64_t" && name != "sizeof") {
            add_once(names, std::string(name));
        }
    }
    return names;
}

std::vector<ContextItem> context_of(const Interface& interface) {
    Words named;
    Words members;
    Words opaque_extents;
    for (const std::string& extent : extents_of(interface)) {
        const std::vector<Use> uses = uses_in(interface, extent);
        bool is_opaque = uses.empty() && !is_literal(extent);
        const bool is_self_contained = foreign_names(interface, extent).empty();
        for (const Use& use : uses) {
            if (use.is_number()) {
                named.push_back(use.parameter->name.text);
            } else if (use.is_plain_member() && is_self_contained) {
                add_once(members, member_path(use.text));
            } else {
                is_opaque = true;
            }
        }
        if (is_opaque) {
            opaque_extents.push_back(extent);
        }
    }
    std::vector<ContextItem> context;
    for (const Parameter& parameter : interface.parameters) {
        const std::string& name = parameter.name.text;
        if (contains(named, name)) {
            context.push_back({name, Meaning::size, "(double)" + name});
        } else if (!parameter.is_operand() && parameter.copy == Parameter::Copy::none &&
                   (!parameter.is_member || parameter.range)) {
            add_items_for_value(interface, parameter, context);
        }
    }
    for (const std::string& member : members) {
        context.push_back({member, Meaning::size, "(double)" + member});
    }
    // The fixed shape of an array of arrays is the same in every call, and would only clutter a real size.
    const bool has_size = std::ranges::count(context, Meaning::size, &ContextItem::meaning) > 0;
    for (const std::string& extent : opaque_extents) {
        const auto is_of_plain_array = [&](const Parameter& one) {
            return one.type.row_extents.empty() && contains(texts_of(one.extents), extent);
        };
        if (!has_size || !uses_in(interface, extent).empty() ||
            std::ranges::any_of(interface.parameters, is_of_plain_array)) {
            context.push_back({extent});
        }
    }
    return context;
}

std::string training_obstacle(const Interface& interface) {
    if (const std::vector<Parameter> members = members_of(interface); !members.empty()) {
        return fmt::format("training cannot make the struct '{}'; give the interface an inputs function",
                           owner_of(members[0].name.text));
    }
    if (interface.is_blocking) {
        return "it uses globals, or its arguments hold pointers that training cannot invent; give the "
               "interface an inputs function";
    }
    Words without_range;
    Words expressions = extents_of(interface);
    for (const std::string& extent : expressions) {
        for (const Use& use : uses_in(interface, extent)) {
            if (!use.is_number() && !(use.is_shape() && use.parameter->has_own_shape)) {
                return fmt::format(
                    "the extent '{}' reads '{}', which training cannot invent; "
                    "give the interface an inputs function",
                    extent, use.parameter->name.text);
            }
            if (!use.parameter->range) {
                add_once(without_range, "'" + use.parameter->name.text + "'");
            }
        }
    }
    // The wrapper evaluates these too, before the runtime has made any operand.
    expressions.clear();
    for (const Feature& feature : interface.features) {
        expressions.push_back(feature.expression.text);
    }
    for (const Parameter& parameter : interface.parameters) {
        for (const Written& size : parameter.partition) {
            expressions.push_back(size.text);
        }
    }
    for (const Variant& variant : interface.variants) {
        for (const Written& condition : variant.call_conditions) {
            expressions.push_back(condition.text);
        }
    }
    for (const std::string& expression : expressions) {
        if (const Parameter* operand = operand_read_by(interface, expression)) {
            return fmt::format(
                "'{}' reads '{}', which training cannot invent; give the interface an inputs function",
                expression, operand->name.text);
        }
    }
    if (without_range.empty()) {
        return {};
    }
    return fmt::format(
        "extents depend on {}, with no range to train over; "
        "add range=\"low,high\", or give the interface an inputs function",
        joined(without_range, " and "));
}

std::vector<Parameter> ranged_parameters(const Interface& interface) {
    std::vector<Parameter> ranged = interface.parameters;
    std::erase_if(ranged, [](const Parameter& parameter) { return !parameter.range; });
    for (Parameter& parameter : ranged) {
        parameter.name.text = replaced(replaced(parameter.name.text, "->", "_"), ".", "_");
        parameter.is_member = false;
        if (parameter.container != Container::none) {
            parameter.container = Container::none;
            parameter.type = parse_type("size_t");
            parameter.access = Access::value;
        }
    }
    return ranged;
}

std::string container_type(const Parameter& parameter) {
    const char* name = parameter.container == Container::vector   ? "Vector"
                       : parameter.container == Container::matrix ? "Matrix"
                                                                  : "Scalar";
    return fmt::format("tutti::{}<{}>", name, parameter.type.base);
}

std::string declaration_of(const Parameter& parameter) {
    const bool is_container = parameter.container != Container::none;
    return is_container ? container_type(parameter) + "& " + parameter.name.text
                        : parameter.type.declaring(parameter.name.text);
}

std::vector<Parameter> as_given_to(Target target, std::vector<Parameter> parameters) {
    for (Parameter& parameter : parameters) {
        if (target == Target::cuda || target == Target::opencl) {
            parameter.type.row_extents.clear();
        }
    }
    return parameters;
}

std::string parameter_list(const std::vector<Parameter>& parameters) {
    Words declarations;
    for (const Parameter& parameter : parameters) {
        if (!parameter.is_member) {
            declarations.push_back(declaration_of(parameter));
        }
    }
    return declarations.empty() ? "void" : joined(declarations, ", ");
}

}  // namespace tutti::tool
