// Tunables become variants, and constraints become C.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "ir/platform.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

// A value stands in a command line, in a variant's name and in expressions.
bool is_plain_value(const std::string& value) {
    return !value.empty() && std::all_of(value.begin(), value.end(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-' || letter == '+';
    });
}

bool has_sound_tunables(const Interface& interface, const Variant& variant, Diagnostics& diagnostics) {
    const int earlier_errors = diagnostics.error_count();
    std::size_t count = 1;
    for (const Tunable& tunable : variant.tunables) {
        const Written& name = tunable.name;
        if (const auto index = interface.find(name.text)) {
            diagnostics.error(
                name.where,
                fmt::format("the macro '{}' would replace a parameter; rename the tunable", name.text));
            diagnostics.note(interface.parameters[*index].name.where, "the parameter is here");
        }
        if (tunable.values.empty()) {
            diagnostics.error(name.where,
                              fmt::format("'{}' has no values; add values=\"64,128\", say", name.text));
        }
        for (const std::string& value : tunable.values) {
            if (!is_plain_value(value)) {
                diagnostics.error(
                    name.where,
                    fmt::format("'{}' cannot be a tunable's value; write a number or a name", value));
            }
        }
        count = std::min(count * tunable.values.size(), most_combinations + 1);
    }
    if (count > most_combinations) {
        diagnostics.error(
            variant.tunables[0].name.where,
            fmt::format("the tunables of '{}' have more than {} combinations; list fewer values",
                        variant.name.text, most_combinations));
    }
    return diagnostics.error_count() == earlier_errors;
}

std::vector<Variant> combinations_of(const Variant& variant) {
    std::vector<Variant> combinations = {variant};
    for (const Tunable& tunable : variant.tunables) {
        std::vector<Variant> longer;
        for (const Variant& shorter : combinations) {
            for (const std::string& value : tunable.values) {
                Variant& combination = longer.emplace_back(shorter);
                combination.settings.push_back({tunable.name.text, value});
                combination.combination = longer.size();
            }
        }
        combinations = std::move(longer);
    }
    for (Variant& combination : combinations) {
        for (Source& source : combination.code.sources) {
            source.command.flags.text =
                joined({source.command.flags.text, macro_flags(combination.settings)}, " ");
        }
    }
    return combinations;
}

std::string in_c(const Interface& interface, const Variant& variant, const std::string& constraint,
                 const Options& options) {
    // PEPPHER's constraints write braces for all angle brackets.
    std::string text = constraint;
    for (const Token& token : tokens_of(constraint)) {
        if (token.text == "{" || token.text == "}") {
            text[static_cast<std::size_t>(token.text.data() - constraint.data())] =
                token.text == "{" ? '<' : '>';
        }
    }
    // A parameter of that name hides the platform.
    const auto asked = [&](const std::string& expression) {
        return interface.find("platform") ? expression
                                          : with_platform_terms(expression, options.platform.get());
    };
    text = asked(text);
    for (const auto& [word, sign] :
         {std::pair{"and", "&&"}, {"or", "||"}, {"not", "!"}, {"true", "1"}, {"false", "0"}}) {
        text = with_name_replaced(text, word, sign);
    }
    for (const Setting& setting : variant.settings) {
        text = with_name_replaced(text, setting.name,
                                  setting.value[0] == '-' ? "(" + setting.value + ")" : setting.value);
    }
    std::string without_literals;
    for (const Token& token : tokens_of(text)) {
        without_literals
            .append(token.kind == Token::Kind::quoted && token.text.size() > 1 &&
                            token.text.back() == token.text[0]
                        ? "0"
                        : token.text)
            .append(" ");
    }
    try {
        check_expression(text.find("/*") == std::string::npos && text.find("//") == std::string::npos
                             ? without_literals
                             : "");
    } catch (const SyntaxError&) {
        throw SyntaxError(fmt::format("'{}' is not an expression; write one such as 'n >= 64'", constraint));
    }
    const std::vector<Token> tokens = tokens_of(text);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (tokens[i].text == "=" && !contains({"=", "<", ">", "!"}, tokens[i - 1].text) &&
            text_at(tokens, i + 1) != "=") {
            throw SyntaxError("a constraint cannot assign; did you mean '=='?");
        }
    }
    return text;
}

void translate_constraints(const Interface& interface, Variant& variant, const Options& options,
                           Diagnostics& diagnostics) {
    for (const Written& constraint : variant.constraints) {
        try {
            const std::string text = in_c(interface, variant, constraint.text, options);
            // With no interface, parameters count as foreign too. Only the wrapper sees either.
            if (foreign_names({}, text).empty()) {
                variant.platform_conditions.push_back(text);
            } else {
                variant.call_conditions.push_back({text, constraint.where});
            }
        } catch (const SyntaxError& error) {
            diagnostics.error(constraint.where, error.what());
        }
    }
}

}  // namespace

std::string macro_flags(const std::vector<Setting>& settings) {
    Words flags;
    flags.reserve(settings.size());
    for (const Setting& setting : settings) {
        flags.push_back(fmt::format("-D{}={}", setting.name, setting.value));
    }
    return joined(flags, " ");
}

void expand_variants(Interface& interface, const Options& options, Diagnostics& diagnostics) {
    std::vector<Variant> expanded;
    for (const Variant& variant : interface.variants) {
        if (!has_sound_tunables(interface, variant, diagnostics)) {
            continue;
        }
        for (Variant& combination : combinations_of(variant)) {
            translate_constraints(interface, combination, options, diagnostics);
            expanded.push_back(std::move(combination));
        }
    }
    interface.variants = std::move(expanded);
}

}  // namespace tutti::tool
