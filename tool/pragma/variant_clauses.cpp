#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ir/files.hpp"
#include "ir/phrases.hpp"
#include "pragma/clauses.hpp"

namespace tutti::tool {
namespace {

std::string unquoted(const std::string& text) {
    return text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2)
                                                                           : text;
}

void read_clause(const Clause& clause, const Path& file, Variant& variant, Diagnostics& diagnostics) {
    const std::string& name = clause.name.text;
    const Written& content = clause.content;
    if (name == "when") {
        variant.constraints.push_back(content);
    } else if (name == "prepare") {
        read_prepare(content, variant, diagnostics);
    } else if (name == "async") {
        variant.is_async = clause.name;
    } else if (name == "requires") {
        std::ranges::copy(items_of(content), std::back_inserter(variant.requirements));
    } else if (name == "link") {
        variant.code.link.flags = {joined({variant.code.link.flags.text, unquoted(content.text)}, " "),
                                   content.where};
    } else if (name == "tune") {
        const auto [macro, values] = around_colon(content);
        if (!values) {
            diagnostics.error(content.where,
                              "the clause needs a name and a colon; write it like 'tune(BLOCK: 64, 128)'");
        }
        Tunable& tunable = variant.tunables.emplace_back(macro);
        tunable.values = distinct_values(texts_of(items_of(values)));
    } else if (name == "kernels") {
        for (const Written& item : items_of(content)) {
            if (const auto found =
                    resolve({unquoted(item.text), item.where}, {file.parent_path()}, diagnostics)) {
                variant.code.sources.push_back({.file = *found, .where = item.where, .command = {}});
            }
        }
    }
}

}  // namespace

std::optional<Target> target_of(const std::vector<Clause>& clauses, const Path& file) {
    for (const Clause& clause : clauses) {
        if (clause.name.text == "target") {
            return target_named(clause.content.text);
        }
    }
    return language_by_suffix(file) == Language::cuda ? Target::cuda : Target::cpu;
}

std::optional<AnnotatedVariant> read_variant(const Annotation& annotation, const Path& file,
                                             Diagnostics& diagnostics) {
    if (!is_within_limit(annotation.clauses, diagnostics)) {
        return std::nullopt;
    }
    const DeclaredFunction& function = *annotation.function;
    const int earlier_errors = diagnostics.error_count();
    if (!function.obstacle.empty()) {
        diagnostics.error(function.name.where, fmt::format("'{}' {}", function.name.text, function.obstacle));
    }
    check_clauses(annotation, {"target", "prepare", "async"}, {"when", "tune", "kernels", "link", "requires"},
                  diagnostics);
    AnnotatedVariant result{
        {}, {function.name.text, annotation.clauses[0].name.where}, {}, file, function.is_definition};
    Variant& variant = result.variant;
    variant.name = function.name;
    variant.target = target_of(annotation.clauses, file).value_or(Target::cpu);
    bool is_named = false;
    for (const Clause& clause : annotation.clauses) {
        const Written& content = clause.content;
        if (clause.name.text == "variant" && content) {
            if (std::exchange(is_named, true) && content.text != result.provides.text) {
                diagnostics.error(
                    content.where,
                    "a function is a variant of one interface; write another function that calls this one");
            }
            result.provides = content;
        } else if (clause.name.text == "target" && content && !target_named(content.text)) {
            diagnostics.error(content.where, fmt::format("'{}' is no target; use cpu, openmp, cuda or opencl",
                                                         content.text));
        } else if (content || clause.name.text == "async") {
            read_clause(clause, file, variant, diagnostics);
        }
    }
    for (const DeclaredParameter& parameter : function.parameters) {
        result.parameters.push_back(parameter.name.text);
    }
    // A constraint is evaluated by callers, who cannot see this file's macros.
    Words kept = result.parameters;
    for (const Tunable& tunable : variant.tunables) {
        kept.push_back(tunable.name.text);
    }
    for (Written& constraint : variant.constraints) {
        constraint.text = with_constants(constraint.text, annotation.constants, kept);
    }
    return diagnostics.error_count() == earlier_errors ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace tutti::tool
