#include "inspect/included.hpp"

#include <algorithm>

#include "compose/commands.hpp"

namespace tutti::tool {
namespace {

Unit unit_for(const Source& source, const Variant& variant, const Plan& plan) {
    Unit unit;
    unit.source = source.file;
    unit.language = variant.target == Target::cuda ? Language::cuda : Language::cxx;
    unit.needs_openmp = variant.target == Target::openmp;
    unit.include_folders = include_folders_of(source, variant.code);
    read_files(unit, plan.folder);
    return unit;
}

// The includer's macros are not known here.
bool has_conditional_code(const Unit& unit) {
    return std::any_of(unit.files.begin(), unit.files.end(), [](const ProjectFile& file) {
        const std::vector<Token> tokens = tokens_of(file.text);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const bool is_guard = i == 0 && text_at(tokens, 1) == "ifndef";
            if (tokens[i].text == "#" && text_at(tokens, i + 1).starts_with("if") && !is_guard) {
                return true;
            }
        }
        return false;
    });
}

bool program_mentions(const Plan& plan, const std::string& name) {
    const std::vector<Source>& sources = plan.application.code.sources;
    return std::any_of(sources.begin(), sources.end(), [&](const Source& source) {
        return source.is_compiled && mention_in(plan.units[source.unit], name) != Mention::none;
    });
}

}  // namespace

IncludedTemplates included_templates(const Plan& plan) {
    IncludedTemplates result;
    std::map<std::pair<Path, Target>, std::size_t> indices;
    for (const Interface& interface : plan.application.interfaces) {
        for (const Variant& variant : interface.variants) {
            const Source* source = included_source(variant);
            if (source == nullptr) {
                continue;
            }
            const auto [known, is_new] =
                indices.try_emplace({source->file, variant.target}, result.units.size());
            if (is_new) {
                result.units.push_back(unit_for(*source, variant, plan));
            }
            const Unit& unit = result.units[known->second];
            if (has_conditional_code(unit)) {
                continue;
            }
            Entry& entry = result.entries.emplace_back(entry_of(interface, variant, Entry::Kind::run));
            entry.unit = plan.units.size() + known->second;
            entry.is_mentioned = mention_in(unit, variant.name.text) != Mention::none ||
                                 program_mentions(plan, variant.name.text);
        }
    }
    return result;
}

}  // namespace tutti::tool
