#include <fmt/core.h>

#include <map>

#include "ir/members.hpp"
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

std::optional<Csr> read_csr(const Element& element) {
    Csr csr{element.attribute("csr_nrows"), element.attribute("csr_row_offsets"),
            element.attribute("csr_col_indices"), element.attribute("csr_first")};
    return csr.rows || csr.offsets || csr.columns || csr.first ? std::optional(csr) : std::nullopt;
}

Parameter read_parameter(const Element& element, Diagnostics& diagnostics) {
    Parameter parameter;
    parameter.name = without_blanks_if_member(element.attribute("name"));
    parameter.is_member = !member_path(parameter.name.text).empty();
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
    interface.instances = instances_in(element.attribute("instances"));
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
    parse(interface.tolerance, diagnostics, check_tolerance);
}

}  // namespace

bool is_true(const Written& value) {
    return value.text == "1" || lower_case(value.text) == "true";
}

std::optional<Declaration> read_declaration(const Element& interface, const std::vector<Path>& folders,
                                            Diagnostics& diagnostics) {
    const Written name = interface.attribute("declaredIn");
    const std::optional<Path> file = name ? resolve(name, folders, diagnostics) : std::nullopt;
    if (!file) {
        return std::nullopt;
    }
    const std::vector<Written> languages = items_of(interface.attribute("languages"));
    const bool is_c_source = language_by_suffix(*file) == Language::c;
    Declaration declaration{.file = *file,
                            .where = name.where,
                            .is_c = languages.empty() && (is_c_source || file->extension() == ".h"),
                            .is_cxx = languages.empty() && !is_c_source,
                            .has_c_linkage = is_true(interface.attribute("externC")),
                            .is_noexcept = is_true(interface.attribute("noexcept"))};
    for (const Written& language : languages) {
        const std::string text = lower_case(language.text);
        if (text == "c" || text == "c++") {
            (text == "c" ? declaration.is_c : declaration.is_cxx) = true;
        } else {
            diagnostics.error(language.where,
                              fmt::format("'{}' is no language; write C, C++ or both", language.text));
        }
    }
    return declaration;
}

Interface read_interface(const Element& interface, Diagnostics& diagnostics) {
    Interface result;
    result.name = interface.attribute("name");
    result.inputs = interface.attribute("inputs");
    read_returns(interface.attribute("returns"), result, diagnostics);
    read_template(interface, result);
    read_estimates(interface, result, diagnostics);
    result.splitting = {interface.attribute("split"), items_of(interface.attribute("halo")),
                        items_of(interface.attribute("reduce")), interface.attribute("cost")};
    for (const Element& parameter : interface.child("parameters").children) {
        result.parameters.push_back(read_parameter(parameter, diagnostics));
    }
    const std::vector<Parameter> members = members_of(result);
    result.parameters = declared_parameters(result);
    result.parameters.insert(result.parameters.end(), members.begin(), members.end());
    for (const Written& member : items_of(interface.attribute("ignore"))) {
        result.ignored.push_back(without_blanks_if_member(member));
    }
    result.is_blocking = is_true(interface.attribute("blocking"));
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
