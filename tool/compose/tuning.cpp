// What would make a tunable do nothing.

#include <fmt/core.h>

#include <algorithm>

#include "compose/includes.hpp"

namespace tutti::tool {
namespace {

// The place of a #define that nothing makes conditional on the macro's absence.
Location plain_definition_in(const ProjectFile& file, const std::string& macro) {
    const std::vector<Token> tokens = tokens_of(file.text);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const std::string_view before =
            tokens[i - 1].text == "(" ? text_at(tokens, i - 2) : tokens[i - 1].text;
        if (tokens[i].text == macro && contains({"ifndef", "ifdef", "defined"}, before)) {
            break;
        }
        if (tokens[i].text == macro && before == "define") {
            return {std::make_shared<SourceText>(SourceText{shown(file.path), file.text}),
                    static_cast<std::size_t>(tokens[i].text.data() - file.text.data())};
        }
    }
    return {};
}

void check_tunable(const Written& name, const Variant& variant, const std::vector<ProjectFile>& files,
                   Diagnostics& diagnostics) {
    const Launch& launch = variant.launch;
    bool is_used = mention_of(name.text, joined({launch.items.text, launch.group.text, launch.locals.text},
                                                " ")) != Mention::none;
    for (const ProjectFile& file : files) {
        is_used = is_used || mention_of(name.text, file.text) != Mention::none;
        if (const Location place = plain_definition_in(file, name.text); place.source) {
            diagnostics.error(
                place,
                fmt::format("this overrides each value that '{0}' is tuned to; put it under '#ifndef {0}'",
                            name.text));
        }
    }
    if (!is_used) {
        diagnostics.warning(
            name.where,
            fmt::format("no source of '{}' uses '{}', so its values all give the same code; check the name",
                        variant.title, name.text));
    }
}

}  // namespace

void check_tunables(const Plan& plan, Diagnostics& diagnostics) {
    for (const Interface& interface : plan.application.interfaces) {
        for (const Variant& variant : interface.variants) {
            std::vector<ProjectFile> files;
            for (const Source& source :
                 variant.combination == 1 ? variant.code.sources : std::vector<Source>()) {
                std::ranges::copy(source.is_compiled ? plan.units[source.unit].files
                                                     : project_files(source.file, {plan.folder, {}}),
                                  std::back_inserter(files));
            }
            for (const Tunable& tunable : files.empty() ? std::vector<Tunable>() : variant.tunables) {
                check_tunable(tunable.name, variant, files, diagnostics);
            }
        }
    }
}

}  // namespace tutti::tool
