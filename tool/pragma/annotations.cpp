#include "pragma/annotations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ir/files.hpp"

namespace tutti::tool {
namespace {

const DeclaredFunction* function_after(const Pragma& pragma, const Barriers& barriers,
                                       const Outline& outline) {
    const auto next = std::ranges::upper_bound(
        outline.functions, pragma.end, {}, [](const DeclaredFunction& one) { return one.name.where.offset; });
    return next == outline.functions.end() || barriers.part(pragma, next->name.where) ? nullptr : &*next;
}

struct Pairs {
    std::map<const DeclaredFunction*, Annotation> interfaces;
    std::map<const DeclaredFunction*, Annotation> variants;
};

void pair_up(const Pragma& pragma, const Barriers& barriers, const Outline& outline, Pairs& pairs,
             Diagnostics& diagnostics) {
    if (pragma.fault) {
        return diagnostics.error(pragma.fault.where, pragma.fault.text);
    }
    const Written& kind = pragma.clauses[0].name;
    if (kind.text != "interface" && kind.text != "variant") {
        return diagnostics.error(kind.where,
                                 fmt::format("there is no '#pragma tutti {}'{}", kind.text,
                                             suggestion(kind.text, {"interface", "variant"},
                                                        "begin with 'interface' or 'variant(NAME)'")));
    }
    const DeclaredFunction* function = function_after(pragma, barriers, outline);
    if ((function == nullptr || !function->is_valid) && !outline.errors.empty()) {
        return report_errors(outline, diagnostics);
    }
    if (function == nullptr) {
        return diagnostics.error(pragma.where,
                                 "no function follows this pragma; put it just before a declaration");
    }
    Annotation& annotation = (kind.text == "interface" ? pairs.interfaces : pairs.variants)[function];
    annotation.function = function;
    std::ranges::copy(pragma.clauses, std::back_inserter(annotation.clauses));
    annotation.constants.merge(Constants(outline.pragmas.at(pragma.where.offset)));
}

}  // namespace

void read_annotations(const Path& file, const std::vector<Pragma>& pragmas, const Reading& reading,
                      Annotations& annotations, Diagnostics& diagnostics) {
    const Outline& outline = *reading.outline;
    // A header is compiled by itself, and after a missing one a type may be anything.
    if (outline.is_cut_short ||
        (is_header(file) && outline.language != Language::cuda && !outline.errors.empty() &&
         std::ranges::any_of(pragmas, [](const Pragma& one) {
             return !one.fault && one.clauses[0].name.text == "interface";
         }))) {
        // Their variants need not be told that there is no such interface.
        for (const DeclaredFunction& function : outline.functions) {
            annotations.faulty.push_back(function.name.text);
        }
        return report_errors(outline, diagnostics);
    }
    // Anything that stood between a pragma and its function would end in one of these signs.
    const Barriers barriers(*outline.source, pragmas, {";", "{", "}"});
    const std::string& text = outline.source->text;
    const std::size_t compilers_macro = std::min(text.find("__GNUC"), text.find("__clang"));
    Pairs pairs;
    std::map<std::size_t, Constants> unread = outline.pragmas;
    for (const Pragma& pragma : pragmas) {
        if (unread.erase(pragma.where.offset) > 0) {
            pair_up(pragma, barriers, outline, pairs, diagnostics);
        } else if (compilers_macro < pragma.where.offset) {
            diagnostics.warning(pragma.where,
                                "this pragma is passed over, as Clang sees the #if lines; test a macro of "
                                "the build's rather than the compiler's");
        }
    }
    for (const auto& [offset, constants] : unread) {
        diagnostics.error({outline.source, offset}, "_Pragma is not read; write a '#pragma tutti' line");
    }
    for (const auto& [function, annotation] : pairs.interfaces) {
        std::optional<Interface> interface = read_interface(annotation, reading, file, diagnostics);
        if (!interface) {
            annotations.faulty.push_back(function->name.text);
            continue;
        }
        annotations.interfaces.push_back(std::move(*interface));
        if (function->is_definition) {
            pairs.variants.try_emplace(function,
                                       Annotation{function, {{{"variant", function->name.where}, {}}}, {}});
        }
    }
    std::map<std::string, Words> namesakes;
    for (const DeclaredFunction& function : outline.functions) {
        add_once(namesakes[unqualified(function.name.text)], function.name.text);
    }
    for (const DeclaredFunction& function : outline.functions) {
        const auto annotation = pairs.variants.find(&function);
        if (annotation == pairs.variants.end()) {
            if (function.is_definition) {
                annotations.plain_definitions.push_back(function.name);
            }
        } else if (std::optional<AnnotatedVariant> variant =
                       read_variant(annotation->second, file, diagnostics)) {
            Written& prepare = variant->variant.prepare;
            prepare.text = name_meant(prepare.text, function.name.text, namesakes[unqualified(prepare.text)]);
            annotations.variants.push_back(std::move(*variant));
        }
    }
}

}  // namespace tutti::tool
