#include "rewrite/proposals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "inspect/exchange.hpp"
#include "ir/extent.hpp"
#include "ir/files.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

using Json = nlohmann::json;

// Whether it needs no brackets beside an operator.
bool is_simple(const std::string& expression) {
    int depth = 0;
    return std::ranges::all_of(tokens_of(expression), [&](const Token& token) {
        depth += static_cast<int>(contains({"(", "["}, token.text)) -
                 static_cast<int>(contains({")", "]"}, token.text));
        return depth > 0 || token.kind != Token::Kind::sign ||
               contains({")", "]", ".", "->", "::"}, token.text);
    });
}

std::string bracketed(const std::string& expression) {
    return is_simple(expression) ? expression : "(" + expression + ")";
}

// In the names of the interface's parameters.
std::string count_of(const Parameter& parameter) {
    const Words extents = texts_of(parameter.extents);
    if (!parameter.type.row_extents.empty()) {
        return parameter.planes ? parameter.planes.text : extents[0];
    }
    if (extents.size() < 2) {
        return extents.empty() ? "1" : extents[0];
    }
    return parameter.row_width ? fmt::format("({} - 1) * {} + {}", bracketed(extents[0]),
                                             parameter.row_width.text, bracketed(extents[1]))
                               : bracketed(extents[0]) + " * " + bracketed(extents[1]);
}

// As a wrapper does, it multiplies in 64 bits.
std::string with_arguments(const std::string& count, const Interface& interface, const Words& arguments) {
    const std::vector<Token> tokens = tokens_of(count);
    const std::vector<std::string_view> names = free_names(count);
    std::string text;
    const char* copied = count.data();
    const bool has_macro = !foreign_names(interface, count).empty();
    const bool multiplies = count.find_first_of("*<") != std::string::npos;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view name = tokens[i].text;
        const std::optional<std::size_t> index = interface.find(name);
        if (!index || std::ranges::count(names, name.data(), &std::string_view::data) == 0) {
            continue;
        }
        const bool follows_factor = text_at(tokens, i - 1) == "*" && !text.empty();
        const bool is_widened = multiplies && !follows_factor &&
                                interface.parameters[*index].type.kind != Type::Kind::floating &&
                                !interface.parameters[*index].is_operand();
        text.append(copied, name.begin()).append(is_widened ? "(long)" : "");
        text += tokens.size() == 1 ? arguments[*index] : bracketed(arguments[*index]);
        copied = name.end();
    }
    text.append(copied);
    return has_macro ? "(" + text + ")" : text;
}

Json description_of(const Interface& interface) {
    Json parameters = Json::array();
    for (const Parameter& parameter : declared_parameters(interface)) {
        const std::string count = count_of(parameter);
        Json needed = Json::array();
        for (std::size_t i = 0; i < interface.parameters.size(); ++i) {
            if (!interface.parameters[i].is_member &&
                names_parameter(interface, count, interface.parameters[i].name.text)) {
                needed.push_back(i);
            }
        }
        parameters.push_back({{"is_operand", parameter.is_operand()},
                              {"is_written", parameter.is_operand() && parameter.access != Access::read},
                              {"has_extent", !parameter.extents.empty()},
                              // A name of the header's may mean something else where the call is.
                              {"can_be_counted",
                               parameter.container == Container::none &&
                                   (parameter.extents.size() < 2 || !parameter.type.row_extents.empty() ||
                                    foreign_names(interface, count).empty()) &&
                                   std::ranges::all_of(foreign_names(interface, count),
                                                       [](const std::string& name) {
                                                           return name != lower_case(name) && name.size() > 1;
                                                       })},
                              {"is_risky_to_count", operand_read_by(interface, count) != nullptr ||
                                                        count.find_first_of("/%") != std::string::npos},
                              {"size_depends_on", needed}});
    }
    const std::optional<Declaration>& declared = interface.declaration;
    return {{"name", interface.name.text},
            {"file", declared ? declared->file : Path()},
            {"offset", declared && is_in_code(declared->where) ? declared->where.offset : 0},
            {"parameters", parameters}};
}

ProposedRegion region_in(const Json& json, const Application& application) {
    ProposedRegion region{json.at("begin"), json.at("end"), {}};
    for (const Json& array : json.at("arrays")) {
        const Interface& interface = *std::ranges::find_if(application.interfaces, [&](const Interface& one) {
            return one.name.text == array.at("interface").get<std::string>();
        });
        const Parameter& parameter = interface.parameters.at(array.at("parameter"));
        const ProposedArray proposed{bracketed(array.at("text")),
                                     with_arguments(count_of(parameter), interface, array.at("arguments")),
                                     parameter.type.kind == Type::Kind::nothing};
        if (std::ranges::count(region.arrays, proposed) == 0) {
            region.arrays.push_back(proposed);
        }
    }
    return region;
}

}  // namespace

Proposals proposals_for(const Unit& unit, const Plan& plan, const Files& headers, Diagnostics& diagnostics) {
    Words arguments = clang_arguments(unit, plan.toolchain, plan.folder);
    // Assertions and OpenMP count, though this build may leave them out.
    append(arguments, {"-UNDEBUG", "-fopenmp"});
    if (contains(shell_words(unit.flags), "-fno-strict-aliasing")) {
        arguments.emplace_back("-fno-strict-aliasing");
    }
    Json question = {{"source", unit.source}, {"arguments", arguments}, {"interfaces", Json::array()}};
    for (const Interface& interface : plan.application.interfaces) {
        question["interfaces"].push_back(description_of(interface));
    }
    Json laid_over = Json::object();
    for (const auto& [name, text] : headers) {
        laid_over[plan.folder / name] = text;
    }
    const Json answer =
        insist_on_clang(plan.toolchain, {{"job", "regions"}, {"units", {question}}, {"headers", laid_over}})
            .at(0);
    for (const Written& error : errors_in(answer)) {
        diagnostics.error(
            error.where,
            error.text + "; nothing can be proved of code that Clang cannot read, so check the flags");
    }
    for (const Json& note : answer.at("notes")) {
        const std::string array = note.at("array");
        const Json& cause = note.at("cause");
        const Location place = place_in(cause);
        const std::string line = place.source ? fmt::format(" (line {})", line_of(place)) : "";
        diagnostics.remark(place_in(note),
                           fmt::format("{}: {}{}",
                                       array.empty() ? "this loop is left alone"
                                                     : fmt::format("'{}' is left out of this region", array),
                                       cause.at("text").get<std::string>(), line));
    }
    Proposals proposals{{}, answer.at("knows_regions")};
    for (const Json& region : answer.at("regions")) {
        proposals.regions.push_back(region_in(region, plan.application));
    }
    return proposals;
}

}  // namespace tutti::tool
