// The scraps of C in a description. Each parser gets the whole text, and what it accepts must be printed and
// parsed alike, and still be an expression once it is rewritten for the glue.

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "ir/extent.hpp"
#include "ir/limits.hpp"
#include "ir/members.hpp"
#include "ir/phrases.hpp"
#include "ir/platform.hpp"
#include "target.hpp"

namespace tutti::fuzz {
namespace {

using namespace tool;

template <class Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const SyntaxError& error) {
        require(std::string_view(error.what()).size() > 10, "a refusal gives its cause");
        return std::nullopt;
    }
}

bool is_expression(const std::string& text) {
    return unless_refused([&] { return check_expression(text), true; }).has_value();
}

std::string spaced(const std::string& text) {
    std::string result;
    for (const Token& token : tokens_of(text)) {
        result.append(token.text).append(" ");
    }
    return result;
}

/// A parameter of each kind that an extent treats in its own way.
Interface sample_interface() {
    Interface interface;
    for (const auto& [name, type] : {std::pair{"n", "int"},
                                     {"m", "index"},
                                     {"a", "float"},
                                     {"x", "const int*"},
                                     {"v", "tutti::Vector<float>"},
                                     {"s", "struct grid"},
                                     {"p", "const struct grid*"},
                                     {"p->x", "float*"}}) {
        Parameter& parameter = interface.parameters.emplace_back();
        parameter.name.text = name;
        parameter.is_member = !member_path(name).empty();
        read_type(type, {}, parameter);
        const bool is_struct = parameter.type.base == "struct grid";
        parameter.copy = is_struct ? Parameter::Copy::discarded : Parameter::Copy::none;
        parameter.access = parameter.type.is_pointer && !is_struct ? Access::read : Access::value;
    }
    return interface;
}

bool examine_constant(const std::string& text) {
    const auto condition = unless_refused([&] { return evaluate_condition(text); });
    const auto constant = unless_refused([&] { return evaluate(text); });
    if (!constant) {
        return condition.has_value();
    }
    const double value = constant->value;
    require(std::isfinite(value) && (!constant->is_integer || value == std::floor(value)),
            "a constant is finite, and an integer whole");
    require(condition && condition->value == value, "a constant means the same in a condition");
    const std::string printed =
        constant->is_integer ? fmt::format("{:.0f}", value) : fmt::format("{:#}", value);
    const Constant again = evaluate(printed);
    require(again.value == value && again.is_integer == constant->is_integer,
            "a constant is printed and parsed alike", printed);
    require(evaluate(spaced(text)).value == value, "blanks between tokens change no value");
    if (text.find_first_not_of("0123456789") == std::string::npos && text[0] != '0') {
        require_same(text, printed, "an integer is exact");
    }
    return true;
}

bool examine_type(const std::string& text) {
    const auto type = unless_refused([&] { return parse_type(text); });
    if (type) {
        const auto again = unless_refused([&] { return parse_type(type->spelling()); });
        require_same(type->spelling(), again ? again->spelling() : "", "a type is printed and parsed alike");
        require(type->kind != Type::Kind::integer || type->can_hold(0), "an integer holds zero");
    }
    Parameter parameter;
    unless_refused([&] { return read_type(text, {}, parameter), true; });
    return type.has_value();
}

bool examine_extent(const std::string& text) {
    if (!is_expression(text)) {
        return false;
    }
    require(is_expression(spaced(text)), "an expression is printed and parsed alike", spaced(text));
    static Interface interface = sample_interface();
    interface.parameters[3].extents = {{text, {}}};
    Words rewritten = terms_of(interface, text);
    append(rewritten, {with_wide_parameters(interface, text), with_built_in_functions(text),
                       with_addresses(interface, text, [](std::size_t) { return "address"; })});
    for (const ContextItem& item : context_of(interface)) {
        rewritten.push_back(item.code.empty() ? item.name : item.code);
    }
    training_obstacle(interface);
    foreign_names(interface, text);
    // Rewriting makes a long one longer, and the limit is for what users write.
    for (const std::string& code : text.size() < 100 ? rewritten : Words()) {
        require(is_expression(code), "the glue gets an expression", code);
    }
    return true;
}

void examine_constraint(const std::string& text) {
    static const runtime::Description machine = {};
    const auto at_start = unless_refused([&] { return with_platform_terms(text, nullptr); });
    const auto decided = unless_refused([&] { return with_platform_terms(text, &machine); });
    require(at_start.has_value() == decided.has_value(), "a constraint is sound with a platform or without");
    if (decided && text.find("platform") == std::string::npos && text.find("xpdl") == std::string::npos) {
        require_same(text, *decided, "only the platform's terms are replaced");
    }
}

bool examine_list(const std::string& text) {
    const Words items = comma_separated(text);
    std::string printed = items[0];
    for (std::size_t index = 1; index < items.size(); ++index) {
        printed.append(" , ").append(items[index]);
    }
    require(comma_separated(printed) == items, "a list is printed and parsed alike", printed);
    type_list(text);
    around_colon({text, {}});
    unless_refused([&] { return parse_partition({text, {}}); });
    const auto range = unless_refused([&] { return parse_range({text, {}}, Parameter()); });
    require(!range || (std::isfinite(range->high - range->low) && range->step >= 0),
            "a range has a width, and goes forward");
    return range.has_value();
}

}  // namespace

bool examine(const std::string& text) {
    // No front end lets these through.
    if (text.size() > longest_phrase_bytes || text.find('\0') != std::string::npos) {
        return false;
    }
    examine_constraint(text);
    const std::array accepted = {examine_constant(text), examine_type(text), examine_extent(text),
                                 examine_list(text)};
    return std::ranges::count(accepted, true) > 0;
}

}  // namespace tutti::fuzz
