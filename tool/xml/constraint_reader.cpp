// Every way of writing a constraint becomes an expression.

#include <fmt/core.h>

#include "ir/platform.hpp"
#include "ir/tokens.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

// A constraint given by name, type and value.
std::string condition_on(const std::string& subject, const Element& constraint) {
    const std::string value = constraint.setting("value").text;
    if (value.empty()) {
        throw SyntaxError("the constraint has no value; add one such as \"64\", \">= 64\" or \"64,4096\"");
    }
    if (std::string_view("<>=!%").find(value[0]) != std::string_view::npos) {
        return subject + " " + value;
    }
    if (const Words bounds = comma_separated(value); bounds.size() == 2) {
        return fmt::format("{0} >= ({1}) && {0} <= ({2})", subject, bounds[0], bounds[1]);
    }
    const std::string sign = comparison_named(constraint.attribute("type").text);
    const bool is_resource = subject.starts_with("platform.") || subject.starts_with("xpdl::");
    const char* usual = is_resource ? ">=" : "==";
    return fmt::format("{} {} {}", subject, sign.empty() ? usual : sign,
                       tokens_of(value).size() == 1 ? value : "(" + value + ")");
}

// PEPPHER read no hardware constraint, so descriptors may hold names that mean nothing here.
std::string hardware_subject(const Written& name, Diagnostics& diagnostics) {
    if (name.text.starts_with("platform.") || name.text.starts_with("xpdl::")) {
        return name.text;
    }
    if (is_platform_name(name.text) || !nearest_platform_name(name.text).empty()) {
        return "platform." + name.text;
    }
    if (const std::string old_name = lower_case(name.text);
        old_name == "num_of_gpus" || old_name == "num_of_cpus") {
        return "xpdl::system::" + old_name;
    }
    diagnostics.warning(name.where,
                        fmt::format("the platform has no '{}', so this constraint is ignored; use a "
                                    "name such as 'gpu.count'",
                                    name.text));
    return {};
}

}  // namespace

std::string comparison_named(const std::string& word) {
    static const std::vector<std::pair<std::string, Words>> signs = {
        {">=", {"ge", "geq", "min", "minimum", "atleast", "greaterequal", "greaterorequal"}},
        {"<=", {"le", "leq", "max", "maximum", "atmost", "lessequal", "lessorequal"}},
        {">", {"gt", "greater", "greaterthan"}},
        {"<", {"lt", "less", "lessthan"}},
        {"==", {"eq", "=", "equal", "equals"}},
        {"!=", {"ne", "neq", "notequal"}}};
    for (const auto& [sign, names] : signs) {
        if (word == sign || contains(names, replaced(lower_case(word), "_", ""))) {
            return sign;
        }
    }
    return {};
}

std::vector<Written> read_constraints(const Element& implementation, Diagnostics& diagnostics) {
    std::vector<Written> constraints;
    for (const Element& constraint : implementation.child("constraints").children) {
        const Written type = constraint.attribute("type");
        if (type && !contains({"static", "dynamic"}, lower_case(type.text))) {
            diagnostics.error(type.where,
                              fmt::format("'{}' is no type of constraint{}", type.text,
                                          suggestion(type.text, {"static", "dynamic"}, "leave it out")));
        }
        if (const Written expression = constraint.attribute("expr")) {
            constraints.push_back(expression);
        } else if (!constraint.attributes.empty()) {
            diagnostics.error(expression.where, "the constraint says nothing; add expr=\"...\"");
        }
    }
    const auto add = [&](const Element& constraint, bool is_on_hardware) {
        const Written name = constraint.attribute("name");
        if (const Written expression = constraint.attribute("expr")) {
            constraints.push_back(expression);
            return;
        }
        parse(name, diagnostics, [&](const std::string& text) {
            const std::string subject = is_on_hardware ? hardware_subject(name, diagnostics) : text;
            if (!subject.empty()) {
                constraints.push_back({condition_on(subject, constraint), name.where});
            }
        });
    };
    for (const Element& constraint : implementation.child("parameterConstraints").children) {
        add(constraint, false);
    }
    const Element& hardware = implementation.child("targetPlatform").child("hardwareConstraints");
    add(hardware, true);
    for (const Element& constraint : hardware.children) {
        add(constraint, true);
    }
    return constraints;
}

}  // namespace tutti::tool
