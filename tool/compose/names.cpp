// Names in descriptors that only the program's sources can explain.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "ir/members.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

bool may_come_from_flags(const Unit& unit, const std::string& name) {
    return unit.flags.find("-D" + name) != std::string::npos ||
           unit.flags.find("-D " + name) != std::string::npos ||
           unit.flags.find("-include") != std::string::npos;
}

bool is_mentioned(const Plan& plan, const std::string& name) {
    return std::ranges::any_of(plan.units, [&](const Unit& unit) {
        return may_come_from_flags(unit, name) || mention_in(unit, name) != Mention::none;
    });
}

// Whether the name stands anywhere that a global, a macro or an enumerator could be declared.
bool stands_at_file_scope(const std::string& name, std::string_view source) {
    std::vector<bool> is_open = {true};
    bool opens_one = false;
    for (const Token& token : tokens_of(source)) {
        if (token.text == name && is_open.back()) {
            return true;
        }
        if (token.text == "{" || token.text == "(") {
            is_open.push_back(token.text == "{" && opens_one);
        } else if ((token.text == "}" || token.text == ")") && is_open.size() > 1) {
            is_open.pop_back();
        }
        opens_one = contains({"namespace", "enum", "\"C\"", "\"C++\""}, token.text) ||
                    (opens_one && !contains({";", "{", "("}, token.text));
    }
    return false;
}

bool may_be_global(const Plan& plan, const std::string& name) {
    return std::ranges::any_of(plan.units, [&](const Unit& unit) {
        const auto has_it = [&](const ProjectFile& file) { return stands_at_file_scope(name, file.text); };
        return may_come_from_flags(unit, name) || std::ranges::any_of(unit.files, has_it);
    });
}

// Each quoted, as in "'a.rows'" for "rows".
Words members_called(const std::string& name, const Interface& interface) {
    Words members;
    for (const Parameter& owner : interface.parameters) {
        for (const Field& field : owner.fields) {
            if (field.path == name || field.path.ends_with("." + name)) {
                members.push_back("'" + member_name(owner, field.path) + "'");
            }
        }
    }
    return members;
}

void check_expression_names(const Plan& plan, const Interface& interface, const Written& expression,
                            Diagnostics& diagnostics) {
    for (const std::string& name : foreign_names(interface, expression.text)) {
        Words parameters;
        for (const Parameter& parameter : interface.parameters) {
            parameters.push_back(parameter.name.text);
        }
        if (may_be_the_systems(name, expression.text)) {
            continue;
        }
        const std::string meant = near_miss(name, parameters);
        const Words members = members_called(name, interface);
        // All that a declared interface may use is in sight.
        if (!members.empty() && !may_be_global(plan, name)) {
            diagnostics.error(expression.where,
                              fmt::format("'{}' is no parameter of '{}', but a member; write {}", name,
                                          interface.name.text, joined(members, " or ")));
        } else if ((!meant.empty() || interface.declaration) && !is_mentioned(plan, name)) {
            diagnostics.error(
                expression.where,
                fmt::format("'{}' is no parameter of '{}', and no source declares it{}", name,
                            interface.name.text, suggestion(name, parameters, "correct the name")));
        }
    }
}

std::vector<Written> expressions_of(const Interface& interface) {
    std::vector<Written> expressions = interface.splitting.widths;
    const Written& cost = interface.splitting.cost;
    expressions.push_back({with_built_in_functions(interface.flops.text), interface.flops.where});
    expressions.push_back(
        {with_name_replaced(with_built_in_functions(cost.text), cost_index, "0"), cost.where});
    for (const Parameter& parameter : interface.parameters) {
        expressions.insert(expressions.end(), parameter.extents.begin(), parameter.extents.end());
        expressions.insert(expressions.end(), parameter.partition.begin(), parameter.partition.end());
    }
    for (const Feature& feature : interface.features) {
        expressions.push_back(feature.expression);
    }
    for (const Variant& variant : interface.variants) {
        expressions.insert(expressions.end(), variant.call_conditions.begin(), variant.call_conditions.end());
    }
    return expressions;
}

bool declares_type(const Unit& unit, const std::string& name) {
    return std::any_of(unit.files.begin(), unit.files.end(), [&](const ProjectFile& file) {
        const std::vector<Token> tokens =
            file.text.find(name) == std::string::npos ? std::vector<Token>{} : tokens_of(file.text);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i].text == name && (contains({"define", "using"}, text_at(tokens, i - 1)) ||
                                           contains({";", "{"}, text_at(tokens, i + 1)))) {
                return true;
            }
        }
        return false;
    });
}

}  // namespace

bool may_be_the_systems(const std::string& name, const std::string& expression) {
    const std::vector<Token> tokens = tokens_of(expression);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text == name && contains({"(", "::"}, text_at(tokens, i + 1))) {
            return true;
        }
    }
    return contains({"int", "long", "char", "short", "float", "double", "size_t"}, name) ||
           (name.size() > 2 && std::none_of(name.begin(), name.end(),
                                            [](unsigned char letter) { return std::islower(letter); }));
}

Mention mention_in(const Unit& unit, const std::string& name) {
    const auto found = unit.mentions.find(unqualified(name));
    return found == unit.mentions.end() ? Mention::none : found->second;
}

void check_foreign_names(const Plan& plan, Diagnostics& diagnostics) {
    for (const Interface& interface : plan.application.interfaces) {
        // Only then are all the sources known that could declare a name.
        if (!plan.application.program && !interface.declaration) {
            continue;
        }
        for (const Written& expression : expressions_of(interface)) {
            check_expression_names(plan, interface, expression, diagnostics);
        }
    }
}

bool is_self_contained(const Interface& interface) {
    const auto is_foreign = [&](const Type& type) {
        return type.kind == Type::Kind::users_own && !contains(texts_of(interface.template_types), type.base);
    };
    const auto has_foreign_name = [&](const Written& one) {
        return !foreign_names(interface, one.text).empty();
    };
    return !(interface.returns && is_foreign(*interface.returns)) &&
           std::ranges::none_of(interface.parameters, is_foreign, &Parameter::type) &&
           std::ranges::none_of(expressions_of(interface), has_foreign_name);
}

const Path* header_needed_by(const Entry& entry, const Unit& unit) {
    std::string types = entry.returns;
    for (const Parameter& parameter : entry.parameters) {
        types += " " + (parameter.type.kind == Type::Kind::users_own ? parameter.type.base : "");
    }
    const bool lacks_one = std::ranges::any_of(tokens_of(types), [&](const Token& token) {
        return token.kind == Token::Kind::name && mention_in(unit, std::string(token.text)) == Mention::none;
    });
    const bool includes_it = std::ranges::count(unit.files, entry.header, &ProjectFile::path) > 0;
    return lacks_one && !includes_it && !entry.header.empty() ? &entry.header : nullptr;
}

void move_to_where_types_are(Plan& plan, Entry& entry) {
    const Unit& home = plan.units[entry.unit];
    if (!entry.template_types.empty() || !home.symbol_suffix.empty() || !entry.header.empty()) {
        return;
    }
    for (const Parameter& parameter : entry.parameters) {
        const std::string& type = parameter.type.base;
        if (parameter.type.kind != Type::Kind::users_own || !is_identifier(type) ||
            mention_in(home, type) != Mention::none || home.flags.find(type) != std::string::npos) {
            continue;
        }
        for (const Source& source : plan.application.code.sources) {
            const Unit& unit = plan.units[source.unit];
            if (source.is_compiled && (unit.language == Language::c) == (home.language == Language::c) &&
                declares_type(unit, type)) {
                entry.candidates = {entry.unit = source.unit};
                entry.may_be_in_library = true;
                entry.is_mentioned = mention_in(unit, entry.function.text) != Mention::none;
                return;
            }
        }
    }
}

}  // namespace tutti::tool
