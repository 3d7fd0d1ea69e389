#include "ir/phrases.hpp"

#include <fmt/core.h>

#include <map>

namespace tutti::tool {

std::vector<Written> items_of(const Written& list) {
    std::vector<Written> items;
    for (const std::string& item : list ? comma_separated(list.text) : Words{}) {
        items.push_back({item, list.where});
    }
    return items;
}

std::vector<Written> instances_in(const Written& list) {
    std::vector<Written> instances;
    const std::string lines = replaced(list.text, ";", "\n");
    for (const std::string_view line : lines_of(lines)) {
        if (const Written instance{trimmed(line), list.where}; instance) {
            instances.push_back(instance);
        }
    }
    return instances;
}

std::pair<Written, Written> around_colon(const Written& phrase) {
    for (const Token& token : tokens_of(phrase.text)) {
        if (token.text == ":") {
            const auto at = static_cast<std::size_t>(token.text.data() - phrase.text.data());
            return {{trimmed(phrase.text.substr(0, at)), phrase.where},
                    {trimmed(phrase.text.substr(at + 1)), phrase.where}};
        }
    }
    return {phrase, {{}, phrase.where}};
}

// Without a namespace, only elemType tells a container from a type of the user's own.
void read_type(const std::string& text, const Written& element_type, Parameter& parameter) {
    static const std::map<std::string, Container> containers = {{"Vector", Container::vector},
                                                                {"Matrix", Container::matrix},
                                                                {"VariablePtr", Container::scalar},
                                                                {"Scalar", Container::scalar}};
    std::string name;
    bool is_const = false;
    for (const Token& token : tokens_of(std::string_view(text).substr(0, text.find_first_of("<&")))) {
        is_const = is_const || token.text == "const";
        name += token.text == "const" || (name.empty() && token.text == "::") ? "" : token.text;
    }
    const bool is_qualified = name.starts_with("peppher::") || name.starts_with("tutti::");
    const auto container = containers.find(is_qualified ? name.substr(name.find("::") + 2) : name);
    if (container == containers.end() || (!is_qualified && !element_type)) {
        parameter.type = parse_type(text);
        return;
    }
    const std::size_t open = text.find('<');
    if (!element_type && open == std::string::npos) {
        throw SyntaxError("a container needs the type of its elements; add elemType=\"float\", say");
    }
    parameter.type =
        parse_type(element_type ? element_type.text : text.substr(open + 1, text.rfind('>') - open - 1));
    if (parameter.type.is_pointer) {
        throw SyntaxError("pointers in a container would mean nothing on a device; hold indices instead");
    }
    parameter.type.is_pointer = true;
    parameter.type.is_const = parameter.type.is_const || is_const;
    parameter.container = container->second;
}

std::vector<Written> parse_partition(const Written& sizes) {
    std::vector<Written> blocks = items_of(sizes);
    for (Written& size : blocks) {
        if (blocks.size() > 1 && (!size || size.text == "0" || size.text == "1" || size.text == "-1")) {
            size.text = std::string(1, '*');
        } else if (size.text != "*" && size.text != "?") {
            check_expression(size.text);
        }
    }
    return blocks;
}

Range parse_range(const Written& bounds, const Parameter& parameter) {
    const Type& type = parameter.type;
    const Words items = comma_separated(bounds.text);
    if (items.size() < 2 || items.size() > 3) {
        throw SyntaxError("a range has two or three items; write \"low,high\" or \"low,high,step\"");
    }
    const Constant low = evaluate(items[0]);
    const Constant high = evaluate(items[1]);
    if (items.size() == 3) {
        const double step = evaluate(items[2]).value;
        if (step <= 0) {
            throw SyntaxError("the step of a range must be above zero; raise it or leave it out");
        }
        return {low.value, high.value, step, bounds.where};
    }
    const bool counts = parameter.container != Container::none || type.kind == Type::Kind::integer ||
                        (type.kind == Type::Kind::users_own && low.is_integer && high.is_integer);
    return {low.value, high.value, counts ? 1.0 : 0.0, bounds.where};
}

void check_tolerance(const std::string& text) {
    if (evaluate(text).value < 0) {
        throw SyntaxError("a tolerance cannot be below zero; write one such as 1e-5");
    }
}

Words distinct_values(const Words& values) {
    Words distinct;
    for (std::size_t i = 0; i < values.size() && distinct.size() <= most_combinations; ++i) {
        add_once(distinct, values[i]);
    }
    return distinct;
}

void read_prepare(const Written& phrase, Variant& variant, Diagnostics& diagnostics) {
    const auto [function, inputs] = around_colon(phrase);
    variant.prepare = function;
    variant.prepare_inputs = items_of(inputs);
    if (phrase && !function) {
        diagnostics.error(phrase.where, "prepare names no function; write \"function: a, b\"");
    }
}

std::optional<Path> resolve(const Written& name, const std::vector<Path>& folders, Diagnostics& diagnostics) {
    if (std::optional<Path> found = first_existing(name.text, folders)) {
        return found;
    }
    Words tried;
    for (const Path& folder : folders) {
        const Path path = folder / name.text;
        add_once(tried, "'" + shown(path.lexically_normal()) + "'");
    }
    diagnostics.error(name.where,
                      fmt::format("cannot find {}; create it, or correct the path", joined(tried, " or ")));
    return std::nullopt;
}

}  // namespace tutti::tool
