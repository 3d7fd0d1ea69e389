#include <fmt/core.h>

#include <map>

#include "ir/tokens.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

// Runs `read` on the attribute's text, and reports a SyntaxError at the attribute.
template <class Read>
void parse(const Written& attribute, Diagnostics& diagnostics, Read read) {
    try {
        if (attribute) {
            read(attribute.text);
        }
    } catch (const SyntaxError& error) {
        diagnostics.error(attribute.where, error.what());
    }
}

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

void refuse_container(const std::string& type, bool has_element_type) {
    const std::string plain = trimmed(type.substr(0, type.find_first_of("<&")));
    const std::string name = replaced(replaced(plain, "peppher::", ""), "tutti::", "");
    if ((has_element_type || name != plain) &&
        contains({"vector", "matrix", "variableptr"}, lower_case(name))) {
        throw SyntaxError(
            "container-typed parameters are not supported by this version of Tutti; "
            "declare a pointer with numElements, which accepts a tutti::Vector too");
    }
}

std::vector<Written> parse_extents(const Written& attribute) {
    std::vector<Written> extents;
    for (const std::string& extent : comma_separated(attribute.text)) {
        check_expression(extent);
        extents.push_back({extent, attribute.where});
    }
    if (extents.size() > 2) {
        throw SyntaxError(
            "more than two extents are not supported by this version of Tutti; multiply the leading ones");
    }
    return extents;
}

Range parse_range(const Written& attribute, const Type& type) {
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
    const bool counts = type.kind == Type::Kind::integer ||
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
    parse(type, diagnostics, [&](const std::string& text) {
        refuse_container(text, static_cast<bool>(element.attribute("elemType")));
        parameter.type = parse_type(text);
    });
    const Written access = element.attribute("accessMode");
    parameter.access_where = access.where;
    parse(access, diagnostics, [&](const std::string& text) { parameter.access = parse_access(text); });
    const Written extents = element.attribute("numElements");
    parse(extents, diagnostics, [&](const std::string&) { parameter.extents = parse_extents(extents); });
    const Written range = element.attribute("range");
    parse(range, diagnostics,
          [&](const std::string&) { parameter.range = parse_range(range, parameter.type); });
    parameter.row_width = element.attribute("descRowWidth");
    parameter.csr = read_csr(element);
    parse(element.attribute("csr_nrows"), diagnostics, check_expression);
    return parameter;
}

}  // namespace

bool is_true(const Written& value) {
    return value.text == "1" || lower_case(value.text) == "true";
}

Interface read_interface(const Element& interface, Diagnostics& diagnostics) {
    Interface result;
    result.name = interface.attribute("name");
    result.inputs = interface.attribute("inputs");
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
