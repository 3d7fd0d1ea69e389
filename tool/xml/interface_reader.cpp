#include <fmt/core.h>

#include <map>

#include "ir/tokens.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

Access parse_access(const std::string& text) {
    // PEPPHER's `write` makes no promise to write everything, so the old contents must travel too.
    static const std::map<std::string, Access> modes = {{"read", Access::read},
                                                        {"write", Access::readwrite},
                                                        {"readwrite", Access::readwrite},
                                                        {"overwrite", Access::overwrite}};
    const auto mode = modes.find(lower_case(text));
    if (mode == modes.end()) {
        throw SyntaxError(fmt::format("'{}' is no access mode{}", text,
                                      suggestion(text, {"read", "write", "readwrite", "overwrite"},
                                                 "use read, write, readwrite or overwrite")));
    }
    return mode->second;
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

std::vector<Written> parse_partition(const Written& attribute) {
    std::vector<Written> sizes = items_of(attribute);
    for (Written& size : sizes) {
        if (sizes.size() > 1 && (!size || size.text == "0" || size.text == "1" || size.text == "-1")) {
            size.text = std::string(1, '*');
        } else if (size.text != "*" && size.text != "?") {
            check_expression(size.text);
        }
    }
    return sizes;
}

std::vector<Written> parse_extents(const Written& attribute) {
    std::vector<Written> extents;
    for (const std::string& extent : comma_separated(attribute.text)) {
        check_expression(extent);
        extents.push_back({extent, attribute.where});
    }
    if (extents.size() > 3) {
        throw SyntaxError("an operand has three extents at most; multiply the leading ones");
    }
    return extents;
}

Range parse_range(const Written& attribute, const Parameter& parameter) {
    const Type& type = parameter.type;
    const Words items = comma_separated(attribute.text);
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
        return {low.value, high.value, step, attribute.where};
    }
    const bool counts = parameter.container != Container::none || type.kind == Type::Kind::integer ||
                        (type.kind == Type::Kind::users_own && low.is_integer && high.is_integer);
    return {low.value, high.value, counts ? 1.0 : 0.0, attribute.where};
}

std::optional<Csr> read_csr(const Element& element) {
    Csr csr{element.attribute("csr_nrows"), element.attribute("csr_row_offsets"),
            element.attribute("csr_col_indices"), element.attribute("csr_first")};
    return csr.rows || csr.offsets || csr.columns || csr.first ? std::optional(csr) : std::nullopt;
}

Parameter read_parameter(const Element& element, Diagnostics& diagnostics) {
    Parameter parameter;
    parameter.name = element.attribute("name");
    const Written type = element.attribute("type");
    if (!type) {
        diagnostics.error(
            type.where,
            fmt::format("parameter '{}' has no type; add one, such as type=\"float*\"", parameter.name.text));
    }
    parse(type, diagnostics,
          [&](const std::string& text) { read_type(text, element.attribute("elemType"), parameter); });
    const Written access = element.attribute("accessMode");
    parameter.access_where = access.where;
    parse(access, diagnostics, [&](const std::string& text) { parameter.access = parse_access(text); });
    parameter.is_output = lower_case(access.text) == "write";
    const Written partition = element.attribute("partition");
    parse(partition, diagnostics,
          [&](const std::string&) { parameter.partition = parse_partition(partition); });
    const Written extents = element.attribute("numElements");
    parse(extents, diagnostics, [&](const std::string&) { parameter.extents = parse_extents(extents); });
    const Written range = element.attribute("range");
    parse(range, diagnostics, [&](const std::string&) { parameter.range = parse_range(range, parameter); });
    parameter.row_width = element.attribute("descRowWidth");
    parameter.csr = read_csr(element);
    parse(element.attribute("csr_nrows"), diagnostics, check_expression);
    return parameter;
}

void read_returns(const Written& attribute, Interface& interface, Diagnostics& diagnostics) {
    interface.returns_where = attribute.where;
    parse(attribute, diagnostics, [&](const std::string& text) {
        if (text.ends_with('&')) {
            throw SyntaxError("a reference cannot be returned; return the value");
        }
        if (text != "void") {
            interface.returns = parse_type(text);
        }
    });
}

void read_template(const Element& element, Interface& interface) {
    interface.template_types = items_of(element.attribute("templateTypes"));
    const Written instances = element.attribute("instances");
    const std::string lines = replaced(instances.text, ";", "\n");
    for (const std::string_view line : lines_of(lines)) {
        if (const Written instance{trimmed(line), instances.where}; instance) {
            interface.instances.push_back(instance);
        }
    }
}

void read_estimates(const Element& element, Interface& interface, Diagnostics& diagnostics) {
    for (const Element& child : element.children) {
        if (child.name == "feature") {
            const Feature& feature =
                interface.features.emplace_back(child.attribute("name"), child.attribute("expr"));
            if (!feature.expression) {
                diagnostics.error(child.where, "the feature has no value; add expr=\"...\"");
            }
            parse(feature.expression, diagnostics, check_expression);
        }
    }
    interface.flops = element.attribute("flops");
    parse(interface.flops, diagnostics, check_expression);
    interface.tolerance = element.attribute("tolerance");
    parse(interface.tolerance, diagnostics, [](const std::string& text) {
        if (evaluate(text).value < 0) {
            throw SyntaxError("a tolerance cannot be below zero; write one such as 1e-5");
        }
    });
}

}  // namespace

bool is_true(const Written& value) {
    return value.text == "1" || lower_case(value.text) == "true";
}

Interface read_interface(const Element& interface, Diagnostics& diagnostics) {
    Interface result;
    result.name = interface.attribute("name");
    result.inputs = interface.attribute("inputs");
    read_returns(interface.attribute("returns"), result, diagnostics);
    read_template(interface, result);
    read_estimates(interface, result, diagnostics);
    for (const Element& parameter : interface.child("parameters").children) {
        result.parameters.push_back(read_parameter(parameter, diagnostics));
    }
    for (const auto& [attribute, target] : {std::pair{"disableCPU", Target::cpu},
                                            {"disableCPU", Target::openmp},
                                            {"disableCUDA", Target::cuda},
                                            {"disableOpenCL", Target::opencl}}) {
        if (is_true(interface.attribute(attribute))) {
            result.disabled_targets.push_back(target);
        }
    }
    return result;
}

}  // namespace tutti::tool
